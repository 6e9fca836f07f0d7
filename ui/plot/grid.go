package plot

import "math"

// The least room for a figure of a grid, in cells.
const (
	leastGridColumns = 9
	leastGridRows    = 2
)

// CornerRoom returns how many variables fit a corner plot in a panel of this size: at a pinch,
// and with each figure large enough to read well.
func (r Rect) CornerRoom() (atMost, atEase int) {
	const labelColumns, labelRows, easyColumns, easyRows = 6, 2, 16, 7
	width, height := r.Inside().W-labelColumns, r.Inside().H-labelRows
	atMost = min(width/(leastGridColumns+gridGap), height/leastGridRows)
	atEase = min(width/easyColumns, (height+easyRows/2)/easyRows)
	// Three are worth some crowding, since the joint view shows two.
	atEase = max(atEase, min(3, height/4))
	return max(atMost, 2), max(atEase, 2)
}

// gridGap is the number of columns between two figures of a grid: a space and an axis line.
const gridGap = 2

// corner places the figures of a panel as the lower triangle of a grid, row by row. Only those on
// its left and bottom edges have labels, and each on the diagonal has its Label above it.
func (p *Panel) corner(m medium) []placed {
	side := int(math.Sqrt(float64(2 * len(p.Figures))))
	rows := p.cornerRows(side, m)
	if rows[0].H < 1 { // the panel is too low
		return nil
	}
	figures := make([]placed, 0, len(p.Figures))
	labelWidth := 2
	for row, band := range rows {
		for column := range row + 1 {
			f := placed{Rect: band, Figure: &p.Figures[len(figures)], role: inGrid}
			f.axisLine = band.H >= leastRowsForAxisLines && !m.smooth
			if f.axisLine {
				f.H--
			}
			// In only a few rows, putting the ticks exactly on rows would leave little of the data.
			f.Exact = f.Exact || m.namesAxes || f.H < leastRowsForAxisLines
			f.fitUp(f.Figure.Y)
			f.hidesYLabels = column > 0 || row == 0
			f.hidesXLabels = row < side-1
			if !f.hidesYLabels {
				labelWidth = max(labelWidth, widestLabel(f.yTicks))
			}
			figures = append(figures, f)
		}
	}

	labelsFrom := p.Inside().X
	if m.namesAxes {
		labelsFrom += 2
	}
	left := labelsFrom + min(labelWidth, p.W/4) + yAxisColumns
	width := (p.X+p.W-sideColumns-left+gridGap)/side - gridGap
	placedSoFar := 0
	for row := range side {
		for column := range row + 1 {
			f := &figures[placedSoFar]
			placedSoFar++
			f.Rect.X = left + column*(width+gridGap)
			f.W = width
			f.headingRoom = p.X + p.W - 1 - f.Rect.X
			f.labelsFrom = f.Rect.X
			if column == 0 {
				f.labelsFrom = labelsFrom
			}
			f.across = Scale{Axis: f.Figure.X.drawable(), cells: f.W, asked: f.Figure.X.drawable()}
		}
	}
	return figures
}

// leastRowsForAxisLines is the height at which a row of a grid can spare a line for its x axes.
const leastRowsForAxisLines = 7

// cornerRows returns the top and the height of each row of a grid. The first has only a density,
// so on a screen it gives up some of its share.
func (p *Panel) cornerRows(side int, m medium) []Rect {
	const headingRows, tickRows = 1, 1
	inside := p.Inside()
	free := inside.H - headingRows - tickRows
	if m.namesAxes {
		free--
	}
	height := free / side
	first := height
	if !m.namesAxes && side > 1 {
		height = max(min((2*free+1)/(2*side-1), (free-1)/(side-1)), 1)
		first = min(free-(side-1)*height, height)
	}

	rows := []Rect{{Y: inside.Y + headingRows, H: first}}
	for len(rows) < side {
		above := rows[len(rows)-1]
		rows = append(rows, Rect{Y: above.Y + above.H, H: height})
	}
	return rows
}

// heading returns the text that goes above a figure of a grid.
func (p *placed) heading() Line {
	withAside := Line{p.Label, {Text: "  " + p.Aside, Ink: Faint}}
	if withAside.Width() > p.headingRoom {
		return Line{p.Label}
	}
	return withAside
}

// ticksApart returns round ticks for a y axis that is so many rows high, and need not have them
// exactly on rows.
func (a Axis) ticksApart(rows int) []Tick {
	rowsPerTick := max(1.3, float64(rows)/7)
	return a.ticksAtMost(float64(rows-1) / rowsPerTick)
}

// ticksInGrid returns the ticks of a narrow x axis, which must have them closer than is usual.
func (a Axis) ticksInGrid(columns int) []Tick {
	const leastColumns = 3
	if a.isWideLog() {
		return a.logTicksAcross(columns, max(leastColumns, columns/7))
	}
	for apart := max(leastColumns, columns/7); ; apart++ {
		ticks := a.ticksAtMost(float64(columns-1) / float64(apart))
		if len(ticks) < 2 {
			return ticks
		}
		closest := float64(columns-1) * (a.share(ticks[1].Value) - a.share(ticks[0].Value))
		if closest >= float64(widestLabel(ticks)+1) {
			return ticks
		}
	}
}

// ticksAtMost returns round ticks that cut an axis into no more than so many parts.
func (a Axis) ticksAtMost(parts float64) []Tick {
	if a.isWideLog() {
		return a.logTicksWithin(parts)
	}
	return a.ticksEvery(roundStep((a.Hi - a.Lo) / parts))
}
