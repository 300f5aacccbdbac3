// These fonts are built into Typst. It falls back on the computer's own for other scripts.
#let fonts = ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")

// Sets text as it was typed.
#let as-typed(body) = {
  set text(font: fonts, ligatures: false, hyphenate: false)
  // A Latin, Greek or Cyrillic word too long for the line, such as a web address, may break anywhere.
  show regex("[!-\u{4ff}]{40,}"): word => word.text.clusters().map(box).join()
  // Ordinary spaces are too narrow to show the indent of code.
  show regex("\n +"): indent => linebreak() + box(width: 0.5em * (indent.text.len() - 1))
  body
}
