package frame

import (
	"image"
	"strconv"

	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// stateWidth is kept free at the right, so that the tabs hold still while the speed changes.
const stateWidth = 21

// drawHeader draws the title on the left and the source's state on the right. The tabs go between
// them, or else on a row of their own. It returns the number of rows that it took.
// If the seed does not fit beside the title, it is added to the figures under the panes.
func (f *Frame) drawHeader(c *plot.Canvas, content *Content) (rows int) {
	d := &content.Description
	var state plot.Line
	if !content.Still && d.State != "" {
		state = plot.Line{{Text: d.State + " ", Ink: plot.Accent}}
	}
	title := plot.Line{{Text: " mixwell  ", Ink: plot.Accent}, {Text: d.Title, Ink: plot.Strong}}
	rows = 1
	stateRow := 0
	if len(content.Tabs) > 1 && state != nil {
		seedWidth := len(" · seed ") + len(d.Seed)
		rows = f.drawTabs(c, content, title.Width()+seedWidth)
		if rows == 2 && tabLabels(content, false).Width() <= c.Width-stateWidth {
			stateRow = 1
		}
	}
	c.Print(c.Width-state.Width(), stateRow, state.Width(), state...)

	room := c.Width - 1
	if stateRow == 0 {
		room -= state.Width()
	}
	if d.Seed != "" {
		seed := plot.Span{Text: " · seed " + d.Seed, Ink: plot.Faint}
		if title.Width()+plot.Width(seed.Text) <= room {
			title = append(title, seed)
		} else if !d.IsPruned {
			d.VariableFigures = append(d.VariableFigures, status.Item("seed", d.Seed))
		}
	}
	c.Print(0, 0, room, title...)
	return rows
}

// drawTabs draws the names of the views, and returns the rows that the header then needs.
func (f *Frame) drawTabs(c *plot.Canvas, content *Content, titleWidth int) (rows int) {
	leastHeight := 18
	if content.Page != nil { // the lesson's own text needs the room
		leastHeight = 30
	}
	labels, plain := tabLabels(content, true), tabLabels(content, false)
	for _, tried := range []plot.Line{labels, plain} {
		if x := c.Width - stateWidth - tried.Width(); x > titleWidth {
			f.placeTabs(c, content.Tabs, tried, image.Pt(x, 0))
			return 1
		}
	}
	if c.Height < leastHeight || content.IsStage {
		return 1
	}
	if labels.Width() > c.Width-stateWidth {
		labels = plain
	}
	// If even a whole row is too short, the first tabs make way for the one on show.
	first := 0
	for labels[first:content.CurrentTab+1].Width() > c.Width {
		first++
	}
	f.placeTabs(c, content.Tabs[first:], labels[first:], image.Pt(0, 1))
	return 2
}

// tabLabels returns a label for each tab, with the digit that chooses it if that is wanted.
func tabLabels(content *Content, numbered bool) plot.Line {
	var labels plot.Line
	for i, name := range content.Tabs {
		if hasDigit := i < 9; numbered && hasDigit {
			name = strconv.Itoa(i+1) + " " + name
		}
		if i == content.CurrentTab {
			labels = append(labels, plot.Span{Text: "‹" + name + "›", Ink: plot.Strong})
		} else {
			labels = append(labels, plot.Span{Text: " " + name + " ", Ink: plot.Faint})
		}
	}
	return labels
}

// placeTabs draws as many tabs as fit, from a cell on.
func (f *Frame) placeTabs(c *plot.Canvas, names []string, labels plot.Line, at image.Point) {
	for i, label := range labels {
		width := plot.Width(label.Text)
		if at.X+width > c.Width {
			return
		}
		c.Print(at.X, at.Y, width, label)
		place := plot.Rect{X: at.X, Y: at.Y, W: width, H: 1}
		f.Tabs = append(f.Tabs, Tab{Name: names[i], Rect: place})
		at.X += width
	}
}

// TabAt returns the name of the view whose tab covers a cell.
func (f *Frame) TabAt(cell image.Point) (name string, found bool) {
	for _, tab := range f.Tabs {
		if tab.Contains(cell) {
			return tab.Name, true
		}
	}
	return "", false
}
