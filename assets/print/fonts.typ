// These fonts are built into Typst. It falls back on the computer's own for other scripts.
#let fonts = ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
