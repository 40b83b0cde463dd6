// Replace this line with the Rust text of LeetCode's editor, and solve the problem in it.
