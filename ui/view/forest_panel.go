package view

import (
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

const (
	pictureLegendRows = 2   // a picture's legend may take so many
	mostPictureRows   = 120 // with more, the page would be too tall to print its text legibly
)

// intervalsPerRow counts those that are drawn for each variable.
func (f *forestView) intervalsPerRow(s *shared) int {
	count := 1
	if f.estimates.byChain {
		count = len(s.Record.Chains)
	}
	if s.Against != nil {
		count++
	}
	return count
}

// spacing returns a layout that has only its heights set. In a picture, a short list is spread out.
func (f *forestView) spacing(s *shared, room int) plot.ListLayout {
	tight := plot.ListLayout{Pitch: s.resolution.RowsFor(f.intervalsPerRow(s), room-1)}
	if !s.forPicture {
		return tight
	}
	tight.Gap = 1
	loose := plot.ListLayout{Pitch: tight.Pitch + 1, Gap: tight.Gap}
	if f.list.height(loose) <= min(room, plot.Page.H) {
		return loose
	}
	return tight
}

// pictureHeight returns that of a page that the list just fills.
func (f *forestView) pictureHeight(s *shared, r plot.Rect) int {
	frameRows := r.H - r.Inside().H + pictureLegendRows
	return frameRows + min(f.list.height(f.spacing(s, mostPictureRows)), mostPictureRows)
}

// window returns the part of the list that fits so many rows of the screen.
func (f *forestView) window(s *shared, layout plot.ListLayout, room int) (from, to int) {
	rows := f.list.rows
	chosen := f.chosenPlace(s)
	for count := room / layout.Pitch; ; count-- {
		from, to = rowsAround(chosen, len(rows), count)
		sections := rows[to-1].section - rows[from].section + 1
		if count <= 1 || layout.Height(sections, to-from) <= room {
			return from, to
		}
	}
}

func (f *forestView) panel(s *shared, r plot.Rect) plot.Panel {
	room := r.Inside().H
	if s.forPicture {
		room -= pictureLegendRows
	}
	f.isAtTop = f.isAtTop && s.variable == f.topVariable
	layout := f.spacing(s, room)
	from, to := f.window(s, layout, room)
	rows := f.list.rows[from:to]

	maker := itemMaker{shared: s, estimates: &f.estimates}
	maker.haveOwnRows = layout.Pitch > 1 && layout.Pitch == f.intervalsPerRow(s) && !s.forPicture
	items := make([]plot.Item, len(rows))
	for i, row := range rows {
		items[i] = maker.item(row.variable)
	}
	layout = f.withWidths(s, layout, r, items)
	for i, row := range rows {
		items[i].Name = s.rowName(row.variable, layout.NameWidth)
		for k, numbers := range items[i].Numbers {
			items[i].Numbers[k] = numbers[:min(len(numbers), layout.Numbers)]
		}
	}

	p := plot.Panel{Rect: r, Title: f.title(s, r, from, to), Note: f.note(s, rows)}
	p.Figures = f.figures(&maker, layout, rows, items)
	p.Figures[0].List.Columns = maker.headings()[:layout.Numbers]
	p.Figures[0].Layers = maker.legend(variablesOf(rows))
	if !s.forPicture {
		f.remember(from, to, layout, r.Inside().Y)
	}
	return p
}

// figures makes a list of each section's items.
func (f *forestView) figures(
	maker *itemMaker, layout plot.ListLayout, rows []listRow, items []plot.Item,
) []plot.Figure {
	var figures []plot.Figure
	var list *plot.List
	for i, row := range rows {
		if i == 0 || row.section != rows[i-1].section {
			section := f.list.sections[row.section]
			list = &plot.List{ListLayout: layout}
			list.Heading = plot.Shorten(section.vector, layout.NameWidth)
			if section.vector != "" {
				list.AxisNames = []string{section.vector}
			}
			list.Read = func(item, interval int) plot.Line {
				return maker.readout(rows[i+item].variable, interval)
			}
			figure := plot.Figure{X: section.keyedAxis(), Y: plot.NamedRows, List: list}
			figures = append(figures, figure)
		}
		list.Items = append(list.Items, items[i])
		list.AxisNames = append(list.AxisNames, maker.Record.Name(row.variable))
	}
	return figures
}

// remember notes which variable is on each row of the screen, from its top row down.
func (f *forestView) remember(from, to int, layout plot.ListLayout, top int) {
	f.from, f.to = from, to
	f.variableOn = map[int]int{}
	rows := f.list.rows[from:to]
	for i, row := range rows {
		first := top + layout.Height(row.section-rows[0].section+1, i)
		for line := range layout.Pitch {
			f.variableOn[first+line] = row.variable
		}
	}
}

// withWidths shares out the columns. The numbers give way to the intervals, the median last.
func (f *forestView) withWidths(
	s *shared, layout plot.ListLayout, r plot.Rect, items []plot.Item,
) plot.ListLayout {
	const (
		leastNumberWidth       = len("  median")
		roomForAll, roomForOne = 36, 24 // the least width of the intervals beside such numbers
	)
	layout.NameWidth = min(f.list.nameWidth+nameMarksWidth, r.Inside().W*3/10+nameMarksWidth)
	layout.NumberWidth = max(f.numberWidth, leastNumberWidth)
	for _, item := range items {
		for _, number := range slices.Concat(item.Numbers...) {
			layout.NumberWidth = max(layout.NumberWidth, len(number.Text)+1)
		}
	}
	if !s.forPicture {
		f.numberWidth = layout.NumberWidth
	}
	layout.LabelWidth = s.labelWidth(f.estimates.byChain)

	layout.Numbers = numbersPerRow
	if layout.PlotWidth(r) < max(roomForAll, r.W*2/5) {
		layout.Numbers = 1
	}
	if layout.PlotWidth(r) < roomForOne {
		layout.Numbers = 0
	}
	return layout
}

// title says which rows are shown. In a narrow panel it leaves the room to the legend.
func (f *forestView) title(s *shared, r plot.Rect, from, to int) string {
	total := len(f.list.rows)
	if to-from == total {
		return forestTitle
	}
	which := fmt.Sprintf("%s to %s of %s", words.Count(from+1), words.Count(to), words.Count(total))
	if r.W < plot.SideBySideWidth && !s.forPicture {
		return which
	}
	return forestTitle + ": " + which
}

// note gives the order, and whatever must be known to read the rows.
func (f *forestView) note(s *shared, rows []listRow) string {
	var notes []string
	if leftOut := len(f.list.rows) - len(rows); leftOut > 0 && s.forPicture {
		notes = append(notes, "the other "+words.Count(leftOut)+" are left out")
	}
	order := s.forest.Order
	switch {
	case order == AsDeclared:
	case !f.isSorted(s):
		notes = append(notes, "sorting…")
	case !f.isAtTop && f.hold.outdated && f.list.draws != s.Record.Draws():
		sortedAt := words.Plural(f.list.draws, "draw")
		notes = append(notes, orderWords[order].caption+", as at "+sortedAt)
	default:
		notes = append(notes, orderWords[order].caption)
	}

	isMarked := func(row listRow) bool { return s.isUnconverged(row.variable) }
	switch {
	case s.Report == nil || s.Report.Length < diag.FewDraws:
		notes = append(notes, "convergence not judged")
	case slices.ContainsFunc(rows, isMarked):
		notes = append(notes, strings.TrimSpace(troubleMark)+" not converged")
	}
	if f.estimates.basis != "" {
		notes = append(notes, f.estimates.basis)
	}
	return strings.Join(notes, "; ")
}
