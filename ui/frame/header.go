package frame

import (
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// stateWidth is kept free at the right, so that the tabs hold still while the speed changes.
const stateWidth = 20

// drawHeader draws the title on the left, the source's state on the right, and the tabs between.
// If the seed does not fit beside the title, it is added to the figures under the panes.
func (f *Frame) drawHeader(c *plot.Canvas, content *Content) {
	d := &content.Description
	var state plot.Line
	if !content.Still && d.State != "" {
		state = plot.Line{{Text: d.State + " ", Ink: plot.Accent}}
	}
	title := plot.Line{{Text: " mixwell  ", Ink: plot.Accent}, {Text: d.Title, Ink: plot.Strong}}
	if d.Seed != "" {
		seed := plot.Span{Text: " · seed " + d.Seed, Ink: plot.Faint}
		if title.Width()+plot.Width(seed.Text)+state.Width() < c.Width {
			title = append(title, seed)
		} else {
			d.VariableFigures = append(d.VariableFigures, status.Item("seed", d.Seed))
		}
	}
	if len(content.Tabs) > 1 && state != nil && state.Width() < stateWidth {
		f.drawTabs(c, content, title.Width()+2)
	}
	c.Print(0, 0, c.Width-state.Width()-1, title...)
	c.Print(c.Width-state.Width(), 0, state.Width(), state...)
}

// drawTabs draws the names of the views, if they fit to the right of a column.
func (f *Frame) drawTabs(c *plot.Canvas, content *Content, leftmost int) {
	var tabs plot.Line
	for i, name := range content.Tabs {
		if i == content.CurrentTab {
			tabs = append(tabs, plot.Span{Text: "‹" + name + "›", Ink: plot.Strong})
		} else {
			tabs = append(tabs, plot.Span{Text: " " + name + " ", Ink: plot.Faint})
		}
	}
	x := c.Width - stateWidth - tabs.Width()
	if x < leftmost {
		return
	}
	c.Print(x, 0, tabs.Width(), tabs...)
	for i, name := range content.Tabs {
		width := plot.Width(tabs[i].Text)
		f.Tabs = append(f.Tabs, Tab{Name: name, Rect: plot.Rect{X: x, W: width, H: 1}})
		x += width
	}
}
