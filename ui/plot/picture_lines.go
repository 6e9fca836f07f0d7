package plot

// drawLines writes a panel's lines of text, with each span in its own ink.
func (pic *picture) drawLines(p *Panel) {
	for i, line := range p.Lines {
		at := pic.leftOf(p.Inside().X, p.Y+1+i)
		for _, span := range line {
			style := textStyle("Mono", textFontSize, span.Ink)
			text := pictureText.Replace(span.Text)
			pic.writeText(text, at, style)
			at.X += style.Width(text)
		}
	}
}
