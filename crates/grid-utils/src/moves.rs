use crate::{Dir, Pos, Rect};

impl Rect {
    /// The cell at `offset` from `pos`, unless that is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// assert_eq!(Rect::new(2, 3).step(Pos::ORIGIN, Dir::Right * 2), Some(Pos::new(0, 2)));
    /// assert_eq!(Rect::new(2, 3).step(Pos::ORIGIN, Dir::Up), None);
    /// ```
    #[must_use]
    pub fn step(self, pos: Pos, offset: impl Into<Pos>) -> Option<Pos> {
        Some(pos + offset).filter(|&next| self.contains(next))
    }

    /// Where `pos` is when opposite edges are joined. Panics if there is no cell.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// assert_eq!(Rect::new(2, 3).wrap(Pos::ORIGIN + Dir::Left * 7), Pos::new(0, 2));
    /// ```
    #[must_use]
    pub fn wrap(self, pos: Pos) -> Pos {
        let Pos { row, col } = pos.offset_from(self.start);
        self.start + Pos::new(row.rem_euclid(self.rows()), col.rem_euclid(self.cols()))
    }

    /// The cell nearest to `pos`: each axis stops at its wall. Panics if there is no cell.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// assert_eq!(Rect::new(2, 3).clamp(Pos::ORIGIN + Dir::Right * 7), Pos::new(0, 2));
    /// ```
    #[must_use]
    pub fn clamp(self, pos: Pos) -> Pos {
        let Self { start, end } = self;
        Pos::new(pos.row.clamp(start.row, end.row - 1), pos.col.clamp(start.col, end.col - 1))
    }

    /// Walks `steps` cells from `pos`, turning back before each step that would leave; gives the
    /// last cell and heading. Each axis bounces by itself, and one that is a single cell wide
    /// changes nothing. O(1). Panics if `pos` is outside or `steps` is negative.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let row = Rect::new(1, 4);
    /// assert_eq!(row.bounce(Pos::ORIGIN, Dir::Right, 3), (Pos::new(0, 3), Dir::Right));
    /// assert_eq!(row.bounce(Pos::ORIGIN, Dir::Right, 5), (Pos::new(0, 1), Dir::Left));
    /// ```
    #[must_use]
    pub fn bounce(self, pos: Pos, dir: Dir, steps: i64) -> (Pos, Dir) {
        assert!(self.contains(pos), "{pos:?} is outside {self:?}");
        assert!(steps >= 0, "cannot walk {steps} steps");
        let (from, heading) = (pos.offset_from(self.start), Pos::from(dir));
        let (row, turned_row) = bounce_on_axis(from.row, heading.row, steps, self.rows() - 1);
        let (col, turned_col) = bounce_on_axis(from.col, heading.col, steps, self.cols() - 1);
        // A bounce mirrors the heading. Directions are numbered clockwise from up, so the mirror
        // image of direction d lies d eighths anticlockwise from the mirror image of up.
        let dir = if turned_row { Dir::Down.turn(-(dir as i64)) } else { dir };
        let dir = if turned_col { Dir::Up.turn(-(dir as i64)) } else { dir };
        (self.start + Pos::new(row, col), dir)
    }

    /// The cells after `from` in a straight line, up to the edge.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let seen = Rect::new(3, 5).ray(Pos::ORIGIN, Dir::DownRight);
    /// assert!(seen.eq([Pos::new(1, 1), Pos::new(2, 2)]));
    /// ```
    pub fn ray(self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> + Clone {
        std::iter::successors(self.step(from, dir), move |&pos| self.step(pos, dir))
    }
}

/// The place in `0..=last` after `steps`, and whether the walker then faces the other way.
fn bounce_on_axis(from: i64, heading: i64, steps: i64, last: i64) -> (i64, bool) {
    if heading == 0 || steps == 0 || last == 0 {
        return (from, false);
    }
    // A walk toward 0 is worked out as its mirror image, which goes toward `last`.
    let mirrored = |place| if heading < 0 { last - place } else { place };
    // A lap leads to the far wall and back. Its steps are counted from 1 to `lap` and not from 0,
    // because a walker who has just reached a wall has not turned yet.
    let lap = 2 * last;
    let walked = (mirrored(from) + (steps - 1) % lap) % lap + 1;
    (mirrored(walked.min(lap - walked)), walked > last)
}
