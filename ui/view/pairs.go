package view

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
)

const pairsName = "pairs"

var pairsKind = kind{
	name:  pairsName,
	suits: ofOneRun,
	lacks: func(s *source.Snapshot) string {
		// A file may have been narrowed to one variable and some statistics.
		mayUseStatistics := s.Live == nil && len(s.Record.Statistics) > 0
		if len(s.Record.Names) < 2 && !mayUseStatistics {
			return "two variables"
		}
		return ""
	},
	showsMany: true,
	isUseful:  hasTwoParameters,
	open:      func() view { return &pairsView{} },

	showsIntervals: true,
}

func hasTwoParameters(s *source.Snapshot) bool {
	first := nextParameter(s.Record, -1)
	return nextParameter(s.Record, first) != first
}

// The most variables in a corner plot: of those that the user chooses, and left to itself.
const mostChosen, mostPicked = 10, 6

// pairsView is a corner plot: the density of each variable, and the contours of each pair.
type pairsView struct {
	chosen []int // by the user; if they are fewer than two, the view picks more
	among  []int // the variables that it picks from; nil stands for all of them

	latest *cornerEstimated
	axes   map[int]plot.Axis // by variable
	shown  []int             // the variables that were last on screen
	room   int               // the most that would have fitted there
}

// Messages for the pairs view.
type (
	// showDivergences asks for the picture of where the divergences are.
	showDivergences struct{}
	// pairToggled adds a variable to the corner plot, or takes it out.
	pairToggled struct{ name string }
)

// divergencesKeys has the key to that picture, while there are divergences to see in it.
func (set *Set) divergencesKeys() []keys.Binding {
	report := set.shared.Report
	pairs := set.indexOf(pairsName)
	if report == nil || report.Divergent == 0 || pairs < 0 || set.whyNotShown(pairs) != nil {
		return nil
	}
	key := keys.Key("D", "see the divergences", func() tea.Msg { return showDivergences{} })
	if set.current == pairs {
		return []keys.Binding{key.In(keys.Looking)}
	}
	return []keys.Binding{key.WithHint("divergences").In(keys.Trouble)}
}

func (p *pairsView) keys(s *shared) []keys.Binding {
	toggle := keys.Key("/", "add or remove a variable", func() tea.Msg {
		toggled := func(name string) tea.Msg { return pairToggled{name: name} }
		return s.askForVariable("Add or remove a variable", toggled)
	})
	return []keys.Binding{toggle.WithHint("variables").In(keys.Looking)}
}

func (p *pairsView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		*p = pairsView{chosen: s.named}
		if len(s.named) > mostChosen {
			*p = pairsView{among: s.named}
		}
	case cornerEstimated:
		p.keep(s, &msg)
	case showDivergences:
		p.chosen, p.among = nil, nil
		var showVariable tea.Msg
		if s.Report != nil && s.Report.Gathering != nil {
			showVariable = event.ShowVariable{Variable: s.Report.Gathering.Variable}
		}
		return event.All{showVariable, event.ShowView{Name: pairsName}}
	case pairToggled:
		return p.toggle(s, msg.name)
	case pointer.Click:
		return p.open(s, msg.Area)
	}
	return nil
}

// toggle makes the variables on screen the user's own choice, with one more or one fewer.
func (p *pairsView) toggle(s *shared, name string) tea.Msg {
	v, refusal := s.findVariable(name)
	if refusal != nil {
		return refusal
	}
	chosen := slices.Clone(p.shown)
	if len(p.chosen) >= 2 { // the screen may not have caught up with them
		chosen = slices.Clone(p.chosen)
	}
	place := slices.Index(chosen, v)
	switch {
	case place >= 0 && len(chosen) <= 2:
		return event.Say("A corner plot needs two variables: add another first.")
	case place >= 0:
		p.chosen = slices.Delete(chosen, place, place+1)
	case len(chosen) < min(p.room, mostChosen):
		p.chosen = slices.Concat(chosen, []int{v})
	default: // the last ones are those left out for lack of room
		p.chosen = slices.Insert(chosen[:min(len(chosen), mostChosen-1)], 0, v)
	}
	return event.Refresh{}
}

// open goes from a figure that has been clicked to the view that shows it large.
func (p *pairsView) open(s *shared, area plot.Area) tea.Msg {
	variableOf := func(scale plot.Scale) int {
		return slices.IndexFunc(p.shown, func(v int) bool { return p.axis(s, v).Key == scale.Key })
	}
	across, up := variableOf(area.X), variableOf(area.Y)
	if across < 0 {
		return nil
	}
	showAcross := event.ShowVariable{Variable: p.shown[across]}
	if up < 0 {
		return event.All{showAcross, event.ShowView{Name: traceName}}
	}
	s.partner = new(p.shown[up])
	return event.All{showAcross, event.ShowView{Name: jointName}}
}

func (p *pairsView) panes(s *shared, r plot.Rect) []pane {
	if p.latest == nil || p.latest.corner.Draws < diag.FewDraws {
		return []pane{messagePane(r, "Pairs", s.whyNoEstimate())}
	}
	return []pane{{place: r, panel: p.panel, page: cornerPage(len(p.latest.corner.Columns))}}
}

// cornerPage is the size of a saved corner plot of so many variables, whose figures are square.
func cornerPage(variables int) plot.Rect {
	const leastRows, labelColumns, labelRows = 7, 10, 7
	rows := max(leastRows, 26/variables)
	return plot.Rect{W: labelColumns + 2*rows*variables, H: labelRows + rows*variables}
}

func (p *pairsView) panel(s *shared, r plot.Rect) plot.Panel {
	columns := p.columnsThatFit(s, r)
	panel := plot.Panel{Rect: r, Title: p.title(len(columns)), Corner: true}
	offScreen := p.offScreenNote(s, columns)
	panel.Note = words.Clauses(p.note(s, columns), offScreen)
	const margins = 2
	if offScreen != "" && !s.forPicture && plot.Width(panel.Note)+margins > r.Inside().W {
		panel.Note = offScreen // the verdict also says where the divergences are
	}
	width := max(r.Inside().W/len(columns), 1)
	var shown []int
	for row, up := range columns {
		shown = append(shown, up.Variable)
		for _, across := range columns[:row] {
			panel.Figures = append(panel.Figures, p.pairFigure(s, across, up))
		}
		panel.Figures = append(panel.Figures, p.marginalFigure(s, up, width))
	}
	if columns[0].Interval != nil && !s.forPicture { // a picture says so in its legend
		first := &panel.Figures[0]
		first.Aside = p.latest.credible.String() + " " + first.Aside
	}
	if !s.forPicture {
		p.shown = shown
		p.room, _ = r.CornerRoom()
	}
	return panel
}

// columnsThatFit leaves out the last of the chosen variables, or the least telling of those picked,
// until the rest have room.
func (p *pairsView) columnsThatFit(s *shared, r plot.Rect) []*estimate.Column {
	columns := p.latest.corner.Columns
	room, roomAtEase := r.CornerRoom()
	if p.latest.pick == nil {
		return columns[:min(room, len(columns))]
	}
	if !s.forPicture {
		room = roomAtEase
	}
	kept := p.latest.pick.Variables[:min(room, len(columns))]
	isLeftOut := func(c *estimate.Column) bool { return !slices.Contains(kept, c.Variable) }
	return slices.DeleteFunc(slices.Clone(columns), isLeftOut)
}

// title says how the variables on show came to be there.
func (p *pairsView) title(shown int) string {
	count := strconv.Itoa(shown)
	pick := p.latest.pick
	switch {
	case pick == nil && shown < len(p.latest.corner.Columns):
		return "Pairs: room for " + count + " of " + words.Count(len(p.latest.corner.Columns))
	case pick == nil || shown >= pick.candidates:
		return "Pairs"
	case pick.ByDivergences:
		return "Pairs: the " + count + " that best set the divergences apart"
	}
	return "Pairs: the " + count + " most correlated of " + words.Count(pick.candidates)
}

// offScreenNote names the variable with the most draws beyond its axis, if they are many.
func (p *pairsView) offScreenNote(s *shared, columns []*estimate.Column) string {
	most, note := 0.02, ""
	for _, first := range columns {
		shown := s.lens.Show(p.axis(s, first.Variable))
		for _, c := range []*estimate.Column{first, p.latest.second.columns[first.Variable]} {
			if c == nil || c.Density == nil {
				continue
			}
			if share := c.ShareOutside(sampler.Interval{Lo: shown.Lo, Hi: shown.Hi}); share > most {
				most = share
				note = words.Percent(share) + " of " + shown.Name + " off screen"
				if c != first {
					note += " in the second run"
				}
			}
		}
	}
	return note
}

func (p *pairsView) note(s *shared, columns []*estimate.Column) string {
	for _, c := range columns {
		if g := s.gatheringIn(c.Variable); g != nil {
			return g.Tail(s.Record.Name(c.Variable)) + " in " + g.Count(s.Report.Divergent) +
				" divergences, and " + words.Percent(g.SoundShare) + " of other draws"
		}
	}
	if len(columns) == 1 && !s.forPicture {
		return "there is only one parameter; / adds a statistic"
	}
	return p.latest.corner.Basis
}
