//! A figure of one output, for results that the test does not draw.

use mat2cuda_core::OutputView;
use mat2cuda_core::figure::{Axes, Axis, Figure, Layer, LineStyle, Pixels, Shape, Tile};

/// The interpreter's result, the generated code's and their difference, side by side.
pub fn comparison(output: &OutputView) -> Figure {
    let difference = |(a, b): (&f64, &f64)| match (a - b).abs() {
        _ if a == b || (a.is_nan() && b.is_nan()) => 0.0,
        gap if gap.is_nan() => f64::INFINITY,
        gap => gap,
    };
    let differences: Vec<_> = output.interpreted.iter().zip(&output.generated).map(difference).collect();
    let unequal = differences.iter().filter(|gap| **gap != 0.0).count();
    let verdict = if unequal == 0 { "No difference".into() } else { format!("Difference, in {unequal} elements") };
    let pictures =
        [("Interpreter", &output.interpreted), ("Generated code", &output.generated), (&verdict, &differences)];
    let place = |((title, values), column): ((&str, &Vec<f64>), u8)| Axes {
        tile: Tile { left: f64::from(column) / 3.0, top: 0.0, width: 1.0 / 3.0, height: 1.0 },
        title: title.into(),
        ..picture(output.rows, output.columns, values)
    };
    let mut axes: Vec<_> = pictures.into_iter().zip(0..).map(place).collect();
    axes[1].color_limits = Some(axes[0].color_range());
    axes[2].color_limits = Some([0.0, axes[2].color_range()[1]]);
    Figure { axes, ..Figure::default() }
}

/// A matrix is an image, and a vector a line.
fn picture(rows: usize, columns: usize, values: &[f64]) -> Axes {
    let layers = |shape| vec![Layer { shape, color: None, name: None }];
    if rows <= 1 || columns <= 1 || values.len() != rows * columns {
        let x = (1..=values.len()).map(|index| index as f64).collect();
        let marker = (values.len() <= 50).then_some('o');
        let line = Shape::Line { x, y: values.to_vec(), style: LineStyle::Solid, width: 1.0, marker };
        return Axes { layers: layers(line), grid: true, ..Axes::default() };
    }
    let pixels = Pixels::Mapped(values.iter().map(|value| *value as f32).collect());
    Axes {
        layers: layers(Shape::Image { rows, columns, x: [1.0, columns as f64], y: [1.0, rows as f64], pixels }),
        y: Axis { reversed: true, ..Axis::default() },
        equal: rows.max(columns) <= 4 * rows.min(columns),
        hidden: true,
        colorbar: true,
        ..Axes::default()
    }
}
