//! Rectangles, and the treatment that lines need before plotters can draw them.

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Area { left: x - width / 2.0, top: y - height / 2.0, right: x + width / 2.0, bottom: y + height / 2.0 }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn center(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    /// With half a point to spare, for data that lies on the frame.
    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x) && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }

    pub fn clamp(&self, (x, y): Point) -> Point {
        (x.clamp(self.left, self.right), y.clamp(self.top, self.bottom))
    }

    /// The visible runs of a line, which breaks at every point that is not finite.
    pub fn clip(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        let mut joined = false;
        for pair in points.windows(2) {
            let visible = self.clip_segment(pair[0], pair[1]);
            match (visible, runs.last_mut()) {
                (Some((_, to)), Some(run)) if joined => run.push(to),
                (Some((from, to)), _) => runs.push(vec![from, to]),
                (None, _) => {}
            }
            joined = visible.is_some() && self.contains(pair[1]);
        }
        runs
    }

    /// Liang and Barsky's method.
    fn clip_segment(&self, from: Point, to: Point) -> Option<(Point, Point)> {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        if !(dx.is_finite() && dy.is_finite()) {
            return None;
        }
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        let edges = [
            (-dx, from.0 - self.left),
            (dx, self.right - from.0),
            (-dy, from.1 - self.top),
            (dy, self.bottom - from.1),
        ];
        for (speed, room) in edges {
            if speed < 0.0 {
                enter = enter.max(room / speed);
            } else if speed > 0.0 {
                leave = leave.min(room / speed);
            } else if room < -0.5 {
                return None;
            }
        }
        let at = |t| self.clamp(between(from, to, t));
        (enter <= leave).then(|| (at(enter), at(leave)))
    }
}

fn between(from: Point, to: Point, t: f64) -> Point {
    (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t)
}

pub fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// Of neighbours within half a point across, keeps the ends and the extremes: the same picture from far fewer points.
pub fn thin(run: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in run.chunk_by(|a, b| (a.0 * 2.0).floor() == (b.0 * 2.0).floor()) {
        let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
        let extremes = [(0..column.len()).min_by(by_height), (0..column.len()).max_by(by_height)];
        let mut chosen: Vec<usize> = extremes.into_iter().flatten().chain([0, column.len() - 1]).collect();
        chosen.sort_unstable();
        chosen.dedup();
        kept.extend(chosen.into_iter().map(|index| column[index]));
    }
    kept
}

/// Cuts a run into dashes of length `on`, `off` apart.
pub fn dashes(run: &[Point], on: f64, off: f64) -> Vec<Vec<Point>> {
    let mut dashes = vec![run[..1].to_vec()];
    let (mut drawing, mut left) = (true, on);
    for pair in run.windows(2) {
        let length = distance(pair[0], pair[1]);
        let mut done = 0.0;
        while length - done > left {
            done += left;
            let cut = between(pair[0], pair[1], done / length);
            match dashes.last_mut() {
                Some(dash) if drawing => dash.push(cut),
                _ => dashes.push(vec![cut]),
            }
            drawing = !drawing;
            left = if drawing { on } else { off };
        }
        left -= length - done;
        if let Some(dash) = dashes.last_mut().filter(|_| drawing) {
            dash.push(pair[1]);
        }
    }
    dashes
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: Area = Area { left: 0.0, top: 0.0, right: 10.0, bottom: 10.0 };

    #[test]
    fn a_line_breaks_at_nan_and_stops_at_the_frame() {
        let line = [(1.0, 1.0), (2.0, 2.0), (3.0, f64::NAN), (4.0, 4.0), (6.0, 16.0), (8.0, 4.0)];
        let runs = [[(1.0, 1.0), (2.0, 2.0)], [(4.0, 4.0), (5.0, 10.0)], [(7.0, 10.0), (8.0, 4.0)]];
        assert_eq!(BOX.clip(&line), runs);
    }

    #[test]
    fn thinning_keeps_a_spike() {
        let run: Vec<_> = (0..1000).map(|i| (f64::from(i) * 1e-4, if i == 500 { 9.0 } else { 1.0 })).collect();
        assert_eq!(thin(&run), [run[0], run[500], run[999]]);
    }

    #[test]
    fn dashes_carry_on_round_corners() {
        let cut = dashes(&[(0.0, 0.0), (2.0, 0.0), (2.0, 4.0)], 3.0, 1.0);
        assert_eq!(cut, [vec![(0.0, 0.0), (2.0, 0.0), (2.0, 1.0)], vec![(2.0, 2.0), (2.0, 4.0)]]);
    }
}
