import matplotlib.figure

import pytensor as pt


def test_a_boxplot_has_a_box_for_each_column():
    axes = matplotlib.figure.Figure().subplots()
    assert len(axes.boxplot(pt.ones((100, 3)))["boxes"]) == 3
