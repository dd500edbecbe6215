#let lecture = json(bytes(sys.inputs.lecture))
#let (ink, muted, accent, rule) = ("ink", "muted", "blue", "grid").map(name => rgb(lecture.colours.at(name)))

#set document(title: lecture.title)
#set text(font: ("Pretendard", "New Computer Modern Math"), size: 9.5pt, fill: ink, lang: lecture.lang)
#set par(leading: 0.7em)
#set page(
  paper: "a4",
  margin: (x: 15mm, top: 15mm, bottom: 19mm),
  footer: context if here().page() > 1 {
    set text(8pt, muted)
    lecture.title + h(1fr) + counter(page).display()
  },
)
// Typst would break a Korean line inside a word. A very long word may still break.
#show regex("\S{0,14}\p{Hangul}\S{0,14}"): box

#set heading(numbering: "1")
#show heading: it => block(sticky: true, above: 9mm, below: 4mm, {
  set text(14pt)
  grid(columns: 2, gutter: 3mm, text(accent, counter(heading).display()), it.body)
})

#v(24mm)
#text(12pt, accent, weight: "bold", lecture.words.kind)
#block(above: 6mm, below: 9mm, par(leading: 0.5em, text(28pt, weight: "bold", lecture.title)))
#line(length: 24mm, stroke: 2.5pt + accent)
#v(12mm)
#{
  set text(11pt)
  set outline.entry(fill: box(width: 1fr, inset: (x: 2mm), line(length: 100%, stroke: 0.4pt + rule)))
  show outline.entry: set block(above: 4.4mm)
  text(muted, weight: "bold", lecture.words.contents)
  outline(title: none)
}
#pagebreak()

#for scene in lecture.scenes {
  heading(scene.title)
  for beat in scene.beats {
    let still = box(radius: 1.2mm, clip: true, stroke: 0.5pt + rule, image(beat.still, alt: beat.alt, width: 100%))
    let words = {
      if beat.title not in ("", scene.title) { block(below: 3mm, text(10.5pt, weight: "bold", beat.title)) }
      beat.script
    }
    // A row stays on one page, unless its words are too long for that.
    block(below: 6mm, layout(page => {
      let row = grid(columns: (127mm, 1fr), gutter: 5mm, still, words)
      block(breakable: measure(row, width: page.width).height > page.height / 2, row)
    }))
  }
}
