//! Plots and the HTML report of protclass.
