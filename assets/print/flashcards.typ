// Sets the cards of export/paper/flashcards.py: a page of fronts, then its backs, mirrored for two-sided printing.
#import "fonts.typ": as-typed

#let data = json(bytes(sys.inputs.data))
#let (across, down) = (2, if data.large { 2 } else { 4 })
#let sizes = if data.large { (24pt, 20pt, 18pt, 16pt, 13pt, 11pt) } else { (16pt, 14pt, 12pt, 11pt, 10pt, 9pt, 8pt, 7pt) }

#set document(title: data.title, date: none)
#set page(paper: data.paper, margin: 10mm)
#set text(lang: data.language)
#set par(leading: 0.5em, spacing: 1em)
#show: as-typed

// The body at the largest size that fits. The number tells which back belongs to which front.
#let side(number, body) = block(width: 100%, height: 100%, inset: 5mm, {
  place(bottom + right, dx: 3mm, dy: 3mm, text(size: 7pt, str(number)))
  layout(room => {
    let fits(size) = measure(text(size: size, body), width: room.width).height <= room.height
    let size = sizes.find(fits)
    block(width: 100%, height: 100%, align(center + horizon, box(align(left, text(
      size: if size == none { sizes.last() } else { size }, body,
    )))))
  })
})
#let front((index, card)) = side(index + 1, card.front)
#let back((index, card)) = side(index + 1, {
  strong(card.answer)
  if card.explanation != "" { parbreak() + text(size: 0.85em, card.explanation) }
})
#let sheet(cells, stroke) = page(grid(columns: (1fr,) * across, rows: (1fr,) * down, stroke: stroke, ..cells))

#for cards in data.cards.enumerate().chunks(across * down) {
  let unused = ([],) * (across * down - cards.len())
  sheet(cards.map(front) + unused, (thickness: 0.4pt, dash: "dashed"))
  // The backs have no lines, as a printer never puts the two sides in quite the same place.
  sheet((cards.map(back) + unused).chunks(across).map(row => row.rev()).flatten(), none)
}
