"""Figures of a store's traces and loss curves, as matplotlib figures."""

from asc_data.extras import explaining_missing_extras

with explaining_missing_extras():
    from asc_data.plots.loss import plot_loss
    from asc_data.plots.style import save
    from asc_data.plots.trace import plot_trace

__all__ = ["plot_loss", "plot_trace", "save"]
