use mat2cuda_eval::figure::{Figure, LineStyle, Pixels, Shape};

use crate::support::{Recorder, project, run};

fn drawn(code: &str) -> Vec<Figure> {
    let host = Recorder::default();
    run(&project(&[]), &host, code).unwrap();
    assert_eq!(*host.output.borrow(), "");
    host.figures.take()
}

#[test]
fn an_image_keeps_its_place_and_colour_map() {
    let figures =
        drawn("figure(3), imagesc([0 1], [5 6], [1 2 3; 4 5 6]), colormap([jet(); 0 0 0]), axis off, title('M')");
    let axes = &figures[0].axes[0];
    assert_eq!((figures[0].number, axes.colormap.len(), axes.hidden, &*axes.title), (3, 257, true, "M"));
    let pixels = Pixels::Mapped(vec![1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
    assert_eq!(axes.layers[0].shape, Shape::Image { rows: 2, columns: 3, x: [0.0, 1.0], y: [5.0, 6.0], pixels });
    assert_eq!((axes.color_range(), axes.y.reversed), ([1.0, 6.0], true));
}

#[test]
fn lines_pile_up_only_under_hold() {
    let code = "plot(1:9); semilogy(1:2, [1 2; 3 4]); hold on; h = plot([1 2], [5 6], 'ro', 'LineWidth', 2); \
                legend({'a', 'b', 'c'}, 'Location', 'best'); xlim([0 3]); set(h, 'YData', [7 8]); h.DisplayName = 'z';";
    let axes = drawn(code).remove(0).axes.remove(0);
    let names: Vec<_> = axes.layers.iter().map(|layer| layer.name.as_deref().unwrap()).collect();
    assert_eq!((names, axes.y.log, axes.x.limits), (vec!["a", "b", "z"], true, Some([0.0, 3.0])));
    let line =
        Shape::Line { x: vec![1.0, 2.0], y: vec![7.0, 8.0], style: LineStyle::None, width: 2.0, marker: Some('o') };
    assert_eq!((&axes.layers[2].shape, axes.layers[2].color), (&line, Some([1.0, 0.0, 0.0])));
}

#[test]
fn subplots_and_tiles_share_a_figure() {
    let code = "a(1) = subplot(2, 2, [1 3]); bar([1 2]); a(2) = subplot(224); histogram([1 1 2], 2); title(a(1), 'left'); \
                figure; tiledlayout('flow'); nexttile; scatter(1:3, 1:3, 9, [4 5 6]); nexttile; imshow(ones(2, 2, 3));";
    let figures = drawn(code);
    let tiles = |figure: &Figure| figure.axes.iter().map(|axes| (axes.tile.left, axes.tile.height)).collect::<Vec<_>>();
    assert_eq!((tiles(&figures[0]), tiles(&figures[1])), (vec![(0.0, 1.0), (0.5, 0.5)], vec![(0.0, 1.0), (0.5, 1.0)]));
    assert_eq!(figures[0].axes[0].title, "left");
    assert!(matches!(&figures[0].axes[1].layers[0].shape, Shape::Bars { heights, .. } if *heights == [2.0, 1.0]));
    assert_eq!(figures[1].axes[0].color_range(), [4.0, 6.0]);
}

#[test]
fn decoration_is_harmless_and_closed_figures_are_still_seen() {
    let code = "f = figure('Name', 'N'); f.Position(3) = 9; p = plot(1:3); ax = gca; ax.XAxis.Label.String = 'x'; \
                ax.FontSize = ax.FontSize * 2; box on; view(2); t = text(1, 1, 'a'); t.Color = 'r'; c = colorbar; \
                ylabel(c, 'bar'); title(c, 'bar'); set([p t], 'Color', 'k'); y = ylim; assert(y(2) == 3); close all";
    let figure = drawn(code).remove(0);
    assert_eq!((&*figure.name, &*figure.axes[0].y.label, &*figure.axes[0].title), ("N", "", ""));
}
