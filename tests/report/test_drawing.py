import pandas as pd
from matplotlib.artist import Artist

from cuetrade.report import drawing
from cuetrade.report.figures import simulations
from cuetrade.report.style import new_figure, save_figure
from cuetrade.storage.results import write_table
from figure_checks import figure_faults


def test_a_figure_is_drawn_once_for_each_format_and_a_rare_letter_has_a_font(tmp_path):
    figure, drawn, counter = new_figure(1), [], Artist()
    counter.draw = drawn.append
    figure.add_artist(counter)
    figure.subplots().set_title("ɡ t̪ ж")  # a missing glyph would warn
    save_figure(figure, [tmp_path / "a.png", tmp_path / "a.pdf"])
    assert len(drawn) == 2
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()


def test_a_simulation_is_marked_in_the_figure_itself(tmp_path):
    figure = new_figure(1, laid_out=False)
    write_table(tmp_path / "controls.csv", pd.DataFrame({"shift_ms": [5]}))
    own = {"a": simulations.FIGURES["simulation_controls"]._replace(draw=lambda table: figure)}
    drawing.draw_from_tables(own, {"controls": tmp_path / "controls.csv"}, {"a": []})
    assert figure.get_suptitle() == "Simulated data"
    assert {each.mark for each in simulations.FIGURES.values()} == {"Simulated data"}


def test_text_that_cannot_be_read_would_be_noticed():
    figure = new_figure(1, laid_out=False)
    for x, text, size in [(0.1, "one", 8), (0.11, "two", 8), (0.5, "tiny", 5), (0.98, "edge", 8)]:
        figure.text(x, 0.3, text, size=size)
    assert figure_faults(figure) == ["small: tiny", "cut off: edge", "one over two"]
