// Sets the sheets of export/sheets.py. All is black on white, for the photocopier.
#import "fonts.typ": fonts

#let data = json(bytes(sys.inputs.data))
#let margin = 20mm
#let indent = 2em

#set document(title: data.sheets.first().title, date: none)
#set page(paper: data.paper, margin: margin)
#set text(font: fonts, size: 12pt, lang: "en", ligatures: false, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.65em)
#set block(spacing: 0.65em)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 13pt)
// A Latin, Greek or Cyrillic word too long for the line, such as a web address, may break anywhere.
#show regex("[!-\u{4ff}]{40,}"): word => word.text.clusters().map(box).join()

#let ruled = box(width: 1fr, stroke: (bottom: 0.5pt))
#let labelled(row, width) = grid(columns: (width, 1fr), row.label, row.text)
#let inset(body) = pad(left: indent, body)

#let styles = (
  name: row => pad(top: 1em, bottom: 0.4em, grid(
    columns: (2fr, 1fr), column-gutter: 1.5em, [Name: #ruled], [Date: #ruled],
  )),
  heading: row => heading(level: 2, row.text),
  text: row => par(leading: 0.7em, row.text),
  stem: row => labelled(row, indent),
  term: row => inset(pad(top: 0.6em, labelled(row, 2.2em))),
  option: row => inset(labelled(row, 1.6em)),
  writing: row => inset(pad(top: 1.2em, line(length: 100%, stroke: 0.5pt))),
  answer: row => inset(strong(row.text)),
  source: row => inset(text(size: 10pt, row.text)),
  remark: row => inset(block(stroke: 0.5pt, inset: 4pt, text(size: 10pt, row.text))),
)

// Only a block taller than a page may split: otherwise its end would be lost.
#let together(rows) = context {
  let body = rows.map(row => styles.at(row.style)(row)).join()
  let height = measure(body, width: page.width - 2 * margin).height
  block(width: 100%, above: 1.35em, breakable: height > page.height - 2 * margin, body)
}

#for (index, sheet) in data.sheets.enumerate() {
  let end = label("end-" + str(index))
  let footer = context {
    set text(size: 9pt)
    let name = sheet.title.replace("\n", " ").clusters()
    let title = if name.len() > 60 { name.slice(0, 60).join() + "…" } else { sheet.title.replace("\n", " ") }
    (title, sheet.subtitle).filter(part => part != "").join(" · ")
    h(1fr)
    [Page #counter(page).display() of #counter(page).at(end).first()]
  }
  page(footer: footer, {
    counter(page).update(1)
    heading(level: 1, sheet.title)
    if sheet.subtitle != "" { text(size: 13pt, sheet.subtitle) }
    line(length: 100%, stroke: 0.8pt)
    for rows in sheet.blocks { together(rows) }
    [#metadata(none)#end]
  })
}
