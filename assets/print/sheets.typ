// Sets the sheets of export/paper/page.py. All is black on white, for the photocopier.
#import "fonts.typ": as-typed, fonts

#let data = json(bytes(sys.inputs.data))
#let margin = 18mm
#let indent = 1.8em
#let small = if data.large { 1em } else { 0.85em }

#set document(title: data.sheets.first().title, date: none)
#set page(paper: data.paper, margin: margin)
#set text(font: fonts, size: if data.large { 18pt } else { 12pt }, lang: data.language)
#set par(leading: 0.5em, spacing: 0.6em)
#set block(spacing: 0.6em)
#show heading.where(level: 1): set text(size: 1.05em)
#show heading.where(level: 2): set text(size: 0.92em)
#show heading.where(level: 2): set block(below: 0.8em)
#show: as-typed

#let ruled = box(width: 1fr, stroke: (bottom: 0.5pt))
#let inset(body) = pad(left: indent, body)
#let labelled(row, width) = grid(columns: (width, 1fr), row.label, row.text)
#let noted(row, body) = if row.note == "" { body } else {
  grid(columns: (1fr, auto), column-gutter: 1em, body, text(size: small, row.note))
}
#let fields(row) = {
  let cells = (..row.text.split("\t").map(label => [#label #ruled]), row.note)
  let columns = if data.large { (3fr, 2fr) } else { (5fr, 2fr, 2.4fr, auto) }
  pad(top: 0.5em, bottom: 0.5em, grid(columns: columns, column-gutter: 1em, row-gutter: 1.4em, ..cells))
}

#let styles = (
  fields: fields,
  heading: row => heading(level: 2, row.text),
  text: row => noted(row, par(leading: 0.65em, row.text)),
  point: row => block(above: 0.9em, labelled(row, 1.2em)),
  hint: row => block(above: 0.8em, text(size: small, emph(row.text))),
  box: row => block(width: 100%, above: 0.9em, stroke: 0.5pt, inset: 0.6em, row.text),
  entry: row => grid(
    columns: (25%, 1fr, auto),
    column-gutter: 1em,
    // Only a word that may be wider than its column is split.
    text(hyphenate: row.label.split().any(word => word.clusters().len() > if data.large { 10 } else { 16 }), strong(row.label)),
    row.text,
    text(size: small, row.note),
  ),
  stem: row => noted(row, labelled(row, indent)),
  term: row => labelled(row, 2.2em),
  option: row => labelled(row, 1.5em),
  writing: row => block(spacing: 0pt, width: 100%, height: 2em, stroke: (bottom: 0.5pt)),
  answer: row => strong(row.text),
  source: row => text(size: small, row.text),
  remark: row => block(stroke: 0.5pt, inset: 4pt, text(size: small, row.text)),
)
#let under-the-stem = ("term", "option", "writing", "answer", "source", "remark")
#let styled(row) = if row != none { styles.at(row.style)(row) }

#let placed(part) = if "rows" in part {
  let is-matching = part.rows.first().first().style == "term"
  inset(pad(top: if is-matching { 0.4em } else { 0em }, grid(
    columns: (part.left_share * 1fr, (1 - part.left_share) * 1fr),
    column-gutter: 1em,
    row-gutter: if is-matching { 1em } else { 0.6em },
    ..part.rows.flatten().map(styled),
  )))
} else if part.style == "writing" {
  block(spacing: 0pt, inset(styled(part)))
} else if part.style in under-the-stem { inset(styled(part)) } else { styled(part) }

// Only a block taller than a page may split: otherwise its end would be lost.
#let together(parts) = context {
  let body = parts.map(placed).join()
  let height = measure(body, width: page.width - 2 * margin).height
  let above = (writing: 0pt, entry: 0.95em).at(parts.first().at("style", default: ""), default: 1.25em)
  block(width: 100%, above: above, breakable: height > page.height - 2 * margin, body)
}

#for (index, sheet) in data.sheets.enumerate() {
  let end = label("end-" + str(index))
  let footer = context {
    set text(size: 9pt)
    let name = sheet.title.replace("\n", " ").clusters()
    let title = if name.len() > 60 { name.slice(0, 60).join() + "…" } else { sheet.title.replace("\n", " ") }
    (title, sheet.subtitle).filter(part => part != "").join(" · ")
    h(1fr)
    [#data.page #counter(page).display() #data.page_of #counter(page).at(end).first()]
  }
  page(footer: footer, {
    counter(page).update(1)
    grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, heading(level: 1, sheet.title), sheet.subtitle)
    line(length: 100%, stroke: 0.8pt)
    for parts in sheet.blocks { together(parts) }
    [#metadata(none)#end]
  })
}
