// Sets the cards of export/paper/display.py, each in the largest type that fits.
#import "fonts.typ": as-typed

#let data = json(bytes(sys.inputs.data))
#let (across, down, largest, least) = ("1": (1, 1, 30, 14), "2": (1, 2, 20, 13), "4": (2, 2, 15, 11)).at(str(data.per_page))
#let sizes = range(largest, (if data.large { 18 } else { least }) - 1, step: -1).map(size => size * 1pt)
#let ink = rgb("#1f3a5f")

#set document(title: data.cards.map(card => card.name).join(", "), date: none)
#set page(paper: data.paper, margin: 10mm)
#set text(lang: data.language)
#set par(leading: 0.5em, spacing: 0.8em)
#show: as-typed

// The picture in its own proportions, as large as the room allows.
#let picture(card, width, height) = {
  let source = bytes(card.picture)
  let natural = measure(image(source, format: "svg"))
  image(source, format: "svg", alt: card.name, width: calc.min(width, height * (natural.width / natural.height)))
}

#let key-facts(card) = if card.facts != () {
  block(width: 100%, fill: ink.lighten(92%), inset: 0.6em, radius: 0.3em, grid(
    columns: (auto, 1fr), align: top, column-gutter: 0.7em, row-gutter: 0.6em,
    ..card.facts.map(((label, value)) => (text(fill: ink, strong(label)), value)).flatten(),
  ))
}

// A wide card has its picture beside the key facts, and a tall one has it above them.
#let body(card, room) = {
  align(center, text(size: 1.8em, fill: ink, strong(card.name)))
  if card.picture == none {
    key-facts(card)
  } else if room.width > room.height {
    let shown = picture(card, room.width * 0.3, room.height * 0.48)
    if card.facts == () { align(center, shown) } else {
      grid(columns: (auto, 1fr), column-gutter: 0.8em, align: horizon, shown, key-facts(card))
    }
  } else {
    align(center, picture(card, room.width, room.height * 0.28))
    key-facts(card)
  }
  par(card.text)
}

#let framed((index, card)) = block(
  width: 100%, height: 100%, inset: if across == 1 { 7mm } else { 4mm }, stroke: 1.5pt + ink, radius: 3mm,
  layout(room => {
    let set-in(size) = { set text(size: size); body(card, room) }
    let size = sizes.find(size => measure(set-in(size), width: room.width).height <= room.height)
    if size == none [#metadata(index) <report>] else { set-in(size) }
  }),
)

#for cards in data.cards.enumerate().chunks(across * down) {
  page(grid(columns: (1fr,) * across, rows: (1fr,) * down, gutter: 6mm, ..cards.map(framed)))
}
