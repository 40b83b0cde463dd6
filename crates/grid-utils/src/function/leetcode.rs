//! What LeetCode puts around a solution: `main`, `Solution`, `ListNode` and `TreeNode`.
//!
//! The items of this module are what [`leetcode_main!`](crate::leetcode_main) expands to.

pub use super::design::{argument, json, Class, Method};
pub use super::nodes::{subtree, ListLinks, Tree, TreeLinks};

/// Defines what LeetCode supplies to a solution, with a `main` that reads a case from standard
/// input and prints the result as JSON.
///
/// `cargo xtask` writes the arguments from `src/solution.rs`, so nobody need write them by hand.
/// `nodes` lists the node types that go in or come out. The rest has one of two forms.
///
/// ```no_run
/// # mod example {
/// impl Solution {
///     pub fn is_leaf(root: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>) -> bool {
///         root.is_some_and(|node| node.borrow().left.is_none() && node.borrow().right.is_none())
///     }
/// }
/// grid_utils::leetcode_main! {
///     nodes: [TreeNode],
///     function: (root) => Solution::is_leaf(root),
/// }
/// # }
/// ```
///
/// ```no_run
/// # mod example {
/// struct Counter(i32);
/// impl Counter {
///     fn new(start: i32) -> Self {
///         Self(start)
///     }
///     fn add(&mut self, step: i32) -> i32 {
///         self.0 += step;
///         self.0
///     }
/// }
/// grid_utils::leetcode_main! {
///     nodes: [],
///     class: Counter::new(start),
///     methods: [add(step)],
/// }
/// # }
/// ```
#[macro_export]
macro_rules! leetcode_main {
    () => {
        $crate::leetcode_main!(@around [] {
            ::std::eprintln!("error: `main` calls nothing yet; write src/solution.rs, and run `cargo xtask test`");
            ::std::process::ExitCode::FAILURE
        });
    };
    (
        nodes: [$($Node:ident),*],
        function: ($($name:ident $(: $Type:ty)?),*) => $call:expr,
    ) => {
        $crate::leetcode_main!(@around [$($Node)*] {
            use $crate::function::leetcode as driver;
            let function = |$(mut $name $(: $Type)?),*| {
                let result = $call;
                $crate::function::end_debug_output();
                result
            };
            $crate::function::run(function, &[$(::std::stringify!($name).into()),*])
        });
    };
    (
        nodes: [$($Node:ident),*],
        class: $Class:ident::new($($name:ident),*),
        methods: [$($method:ident($($parameter:ident),*)),*],
    ) => {
        $crate::leetcode_main!(@around [$($Node)*] {
            use $crate::function::leetcode as driver;
            let class = driver::Class {
                name: ::std::stringify!($Class),
                read_new: |arguments| {
                    $(let $name = driver::argument(arguments, ::std::stringify!($name))?;)*
                    Ok(::std::boxed::Box::new(move || $Class::new($($name),*)))
                },
                methods: ::std::vec![$(driver::Method {
                    name: ::std::stringify!($method),
                    read_call: |arguments| {
                        $(let $parameter = driver::argument(arguments, ::std::stringify!($parameter))?;)*
                        Ok(::std::boxed::Box::new(move |object: &mut $Class| {
                            driver::json($Class::$method(object, $($parameter),*))
                        }))
                    },
                }),*],
            };
            class.run()
        });
    };

    // The types come in through a glob, so a solution may define its own under the same names.
    (@around [$($Node:ident)*] $body:block) => {
        #[allow(unused_imports)]
        use leetcode_types::*;

        #[allow(dead_code)]
        mod leetcode_types {
            use std::{cell::RefCell, rc::Rc};

            pub struct Solution;

            #[derive(PartialEq, Eq, Clone, Debug)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }

            impl ListNode {
                pub fn new(val: i32) -> Self {
                    Self { val, next: None }
                }
            }

            #[derive(Debug, PartialEq, Eq)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }

            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    Self { val, left: None, right: None }
                }
            }
        }

        $($crate::leetcode_main!(@links $Node);)*

        #[allow(unused, non_snake_case, clippy::all)]
        fn main() -> ::std::process::ExitCode $body
    };
    (@links ListNode) => {
        impl $crate::function::leetcode::ListLinks for ListNode {
            fn from_parts(val: i32, next: Option<Box<Self>>) -> Self {
                Self { val, next }
            }

            fn value(&self) -> i32 {
                self.val
            }

            fn next(&self) -> Option<&Self> {
                self.next.as_deref()
            }
        }
    };
    (@links TreeNode) => {
        impl $crate::function::leetcode::TreeLinks for TreeNode {
            fn leaf(val: i32) -> Self {
                Self { val, left: None, right: None }
            }

            fn value(&self) -> i32 {
                self.val
            }

            fn children(&mut self) -> [&mut $crate::function::leetcode::Tree<Self>; 2] {
                [&mut self.left, &mut self.right]
            }
        }
    };
}

/// The result of a function that moves what it keeps to the front of `items` and returns a `count`.
pub fn first_items<T>(count: i32, mut items: Vec<T>) -> Vec<T> {
    let length = items.len();
    let kept = usize::try_from(count).ok().filter(|&kept| kept <= length);
    items.truncate(kept.unwrap_or_else(|| panic!("it returned {count}, but left {length} items")));
    items
}
