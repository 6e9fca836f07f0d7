package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/sampler/diag"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
)

// ForestName is that of the view that ForestOptions are for.
const ForestName = "forest"

var forestKind = kind{
	name:      ForestName,
	suits:     ofOneRun,
	isUseful:  func(s *source.Snapshot) bool { return len(s.Record.Names) >= 3 },
	open:      func() view { return &forestView{wantsTop: true, guest: noGuest} },
	scrolls:   true,
	showsMany: true,

	showsIntervals: true,
}

// ForestOptions are the settings of the forest view, which its keys change.
type ForestOptions struct {
	ByChain bool // each chain has an interval of its own
	Order   Order
}

// forestView is the intervals of many variables, a row for each. The other forest_ files have its
// estimates, its sections, its order and its panel.
type forestView struct {
	estimates forestEstimates
	list      *forestList // nil before the first job
	hold      orderHold
	// guest has a row only because it has been chosen: it is a statistic, or is outside --var.
	guest int

	// wantsTop is set until a newly sorted list is ready, and its first variable has been chosen.
	wantsTop bool
	// The list stays at its top, however it is sorted again, while that variable is the chosen one.
	isAtTop     bool
	topVariable int

	// What was last on screen.
	from, to    int         // the places in the list
	variableOn  map[int]int // by row of the screen
	numberWidth int         // only grows, so that the columns hold still
}

const noGuest = -1

func (f *forestView) keys(s *shared) []keys.Binding {
	byChain := keys.Key("B", "an interval for each chain", func() tea.Msg {
		s.forest.ByChain = !s.forest.ByChain
		return event.Refresh{}
	})
	hasChains := s.Record != nil && len(s.Record.Chains) > 1
	sort := keys.Key("S", "sort the intervals", func() tea.Msg { return f.nextOrder(s) })
	bindings := []keys.Binding{
		sort.WithHint("sort").In(keys.Looking),
		byChain.WithHint("by chain").In(keys.Looking).ListedIf(hasChains),
	}
	if f.list == nil {
		return bindings
	}
	next := keys.Pair("v", "V", "next, previous variable", func(direction int) tea.Msg {
		return f.choose(keys.Cycle(f.chosenPlace(s), direction, len(f.list.rows)))
	})
	byRows := func(rows int) tea.Msg { return f.scroll(s, rows) }
	scroll := keys.Scroll("scroll", max(f.to-f.from, 1), byRows)
	return slices.Concat(bindings, []keys.Binding{next.In(keys.Looking)}, scroll)
}

func (f *forestView) nextOrder(s *shared) tea.Msg {
	s.forest.Order = Orders[keys.Cycle(int(s.forest.Order), 1, len(Orders))]
	f.wantsTop = true
	f.isAtTop = false
	if f.list == nil {
		return nil
	}
	f.arrange(s)
	return f.goToTopIfWanted(s)
}

// goToTopIfWanted chooses the first variable of a newly sorted list.
func (f *forestView) goToTopIfWanted(s *shared) tea.Msg {
	if !f.wantsTop || s.forest.Order == AsDeclared || !f.isSorted(s) {
		return nil
	}
	show := f.choose(0)
	f.isAtTop = true
	f.topVariable = f.list.rows[0].variable
	return show
}

// chosenPlace returns the place in the list that must be on screen. That is the chosen variable's,
// if it is listed.
func (f *forestView) chosenPlace(s *shared) int {
	if f.isAtTop && s.variable == f.topVariable {
		return 0
	}
	if place, isListed := f.list.placeOf[s.variable]; isListed {
		return place
	}
	return (f.from + f.to) / 2
}

func (f *forestView) scroll(s *shared, rows int) tea.Msg {
	return f.choose(max(0, min(f.chosenPlace(s)+rows, len(f.list.rows)-1)))
}

func (f *forestView) choose(place int) tea.Msg {
	f.wantsTop = false
	f.isAtTop = false
	return event.ShowVariable{Variable: f.list.rows[place].variable}
}

func (f *forestView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		*f = forestView{wantsTop: f.wantsTop, guest: noGuest}
	case forestEstimated:
		return f.takeEstimates(s, msg)
	case source.Diagnosed:
		if f.list != nil && s.forest.Order == ByMixing {
			return f.rearrange(s)
		}
	case holdEnded:
		return f.endHold(s, msg)
	case pointer.Click:
		if v, isRow := f.variableOn[msg.Cell.Y]; isRow && msg.Area.Y.IsList {
			return f.choose(f.list.placeOf[v])
		}
	case pointer.Scroll:
		if f.list != nil {
			return f.scroll(s, msg.Rows)
		}
	}
	return nil
}

const forestTitle = "Intervals"

func (f *forestView) panes(s *shared, r plot.Rect) []pane {
	if f.estimates.rows == nil || s.Record.Draws() < diag.FewDraws {
		return []pane{messagePane(r, forestTitle, s.whyNoEstimate())}
	}
	if s.forPicture {
		const pageColumns = 96
		page := plot.Rect{W: pageColumns, H: f.pictureHeight(s, r)}
		return []pane{{place: r, panel: f.panel, page: page}}
	}
	return s.listPanes(r, f.list.height(f.spacing(s, r.Inside().H)), f.panel)
}
