//! Items that are joined into ever larger groups.

/// Union-find: the items `0..count`, in groups that can be merged but never split.
///
/// A method takes O(log count) unless it says otherwise, and panics on an item past the count.
///
/// ```
/// use grid_utils::groups::UnionFind;
/// let mut islands = UnionFind::new(4);
/// islands.union(0, 2);
/// assert!(islands.same(2, 0) && !islands.same(2, 1));
/// assert_eq!(islands.group_count(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct UnionFind {
    /// Each group is a tree, whose root is its leader and its own parent.
    parents: Vec<usize>,
    /// For a leader, the size of its group.
    sizes: Vec<usize>,
    group_count: usize,
}

impl UnionFind {
    /// Each of `count` items in a group of its own. O(count).
    ///
    /// ```
    /// assert_eq!(grid_utils::groups::UnionFind::new(3).groups(), [[0], [1], [2]]);
    /// ```
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count], group_count: count }
    }

    /// The leader of `item`'s group. It is the same for all members until the group is merged.
    ///
    /// ```
    /// let mut teams = grid_utils::groups::UnionFind::new(3);
    /// teams.union(1, 2);
    /// assert_eq!(teams.find(1), teams.find(2));
    /// ```
    #[must_use]
    pub fn find(&self, mut item: usize) -> usize {
        while self.parents[item] != item {
            item = self.parents[item];
        }
        item
    }

    /// Merges the groups of `a` and `b`, and says whether they were two.
    ///
    /// ```
    /// let mut towns = grid_utils::groups::UnionFind::new(3);
    /// assert!(towns.union(0, 1) && !towns.union(1, 0));
    /// ```
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a == b {
            return false;
        }
        // The smaller tree goes under the larger, so a tree deepens only when its size doubles.
        let (smaller, larger) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        self.parents[smaller] = larger;
        self.sizes[larger] += self.sizes[smaller];
        self.group_count -= 1;
        true
    }

    /// Whether `a` and `b` are in one group.
    ///
    /// ```
    /// assert!(!grid_utils::groups::UnionFind::new(2).same(0, 1));
    /// ```
    #[must_use]
    pub fn same(&self, a: usize, b: usize) -> bool {
        self.find(a) == self.find(b)
    }

    /// The number of items in `item`'s group.
    ///
    /// ```
    /// let mut friends = grid_utils::groups::UnionFind::new(3);
    /// friends.union(0, 2);
    /// assert_eq!(friends.size_of(2), 2);
    /// ```
    #[must_use]
    pub fn size_of(&self, item: usize) -> usize {
        self.sizes[self.find(item)]
    }

    /// The number of groups. O(1).
    ///
    /// ```
    /// assert_eq!(grid_utils::groups::UnionFind::new(5).group_count(), 5);
    /// ```
    #[must_use]
    pub fn group_count(&self) -> usize {
        self.group_count
    }

    /// Every group in rising order, and the groups by their first item. O(count · log count).
    ///
    /// ```
    /// let mut networks = grid_utils::groups::UnionFind::new(3);
    /// networks.union(2, 0);
    /// assert_eq!(networks.groups(), [vec![0, 2], vec![1]]);
    /// ```
    #[must_use]
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.parents.len()];
        for item in 0..self.parents.len() {
            groups[self.find(item)].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups.sort();
        groups
    }
}
