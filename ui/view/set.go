package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/sampler"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
)

// Set is the views that suit one source, of which one is on show.
type Set struct {
	shared    shared
	options   Options
	tabs      []tab // every view of this kind of source, whether or not it is offered
	current   int
	home      int         // the tab that it opened on
	filling   int         // the pane that fills the screen, from 1; zero if none does
	places    []plot.Rect // of the panes, when they were last laid out for the screen
	onScreen  sharedPanes // likewise
	repeaters []*job.Repeater
	// wasChanged is set once the user has done anything to the views.
	wasChanged bool
}

// Options say how a set opens. The zero value opens the first view on the first variable.
type Options struct {
	View string
	// Variables are lists of names or patterns, as --var takes them. It opens on the first match.
	Variables []string
	// Narrowed is set if the source has already used Variables, to choose what it reads.
	Narrowed bool
	Interval estimate.Credible
	Fit      fit.Choice
	Worked   bool // show the worked step
	Trace    Extent
	Forest   ForestOptions
	// Threshold, unless it is nil, is that of the variable that it opens on.
	Threshold *float64
}

// NewSet opens the views that suit a source, given its first snapshot.
func NewSet(snapshot source.Snapshot, options Options) (*Set, error) {
	set := &Set{options: options}
	set.shared = shared{Snapshot: snapshot, workedStep: options.Worked, interval: options.Interval}
	set.shared.fitChoice = options.Fit
	set.shared.extent = options.Trace
	set.repeat(set.nextDensities)
	set.repeat(set.shared.nextStatistics)
	set.shared.forest = options.Forest
	set.keepDensityPane()
	for _, k := range kinds {
		if k.suits(&snapshot) {
			set.add(k)
		}
	}
	if err := set.findNamed(); err != nil {
		return nil, err
	}
	if named := set.shared.named; named != nil {
		set.shared.variable = named[0]
	}
	set.tellAll(runBegan{})

	if options.View == "" {
		set.openOnPreferred()
	} else if err := set.openOn(options.View); err != nil {
		return nil, usage.InFlag("view", err)
	}
	return set, nil
}

// findNamed finds the variables that the user has named, among those of the run.
func (set *Set) findNamed() (err error) {
	s := &set.shared
	s.named = nil
	if s.Record == nil || set.options.Variables == nil {
		return nil
	}
	columns := varname.Columns{Variables: s.Record.Names, Statistics: s.Record.Statistics}
	if set.options.Narrowed {
		s.named = columns.Named(set.options.Variables)
		return nil
	}
	s.named, err = columns.Choose(set.options.Variables)
	return err
}

func (set *Set) add(k kind) {
	index := len(set.tabs)
	opened := k.open()
	set.tabs = append(set.tabs, tab{kind: k, view: opened})
	repeatOnShow := func(next func(*shared) job.Job) {
		set.repeat(func() job.Job {
			if index != set.current {
				return nil
			}
			return next(&set.shared)
		})
	}
	repeatOnShow(opened.estimate)
	if slower, surveys := opened.(surveyor); surveys {
		repeatOnShow(slower.survey)
	}
}

// repeat keeps an estimate up to date, whenever there are draws.
func (set *Set) repeat(next func() job.Job) {
	ifDraws := func() job.Job {
		if set.shared.Record == nil {
			return nil
		}
		return next()
	}
	repeater := &job.Repeater{Next: ifDraws, MinRest: job.FrameTime, RestFactor: 3}
	set.repeaters = append(set.repeaters, repeater)
}

func (set *Set) nextDensities() job.Job {
	variables := []int{set.shared.variable}
	if shown := set.onShow(); shown.variables != nil {
		variables = shown.variables(&set.shared)
	}
	return set.shared.densities.next(&set.shared.Snapshot, variables)
}

// Repeaters keep the views' estimates up to date.
func (set *Set) Repeaters() []*job.Repeater { return set.repeaters }

// Name returns that of the view on show.
func (set *Set) Name() string { return set.onShow().name }

// Scrolls reports whether the view on show has rows for the scroll keys to move through.
func (set *Set) Scrolls() bool { return set.onShow().scrolls }

// Experiments reports whether the view on show answers the Experiment message.
func (set *Set) Experiments() bool { return set.onShow().experiments }

// Show takes the source's latest snapshot, and returns a message for the root or nil.
func (set *Set) Show(snapshot source.Snapshot) tea.Msg {
	before := set.shared.Snapshot
	set.shared.Snapshot = snapshot
	switch {
	case snapshot.RunNumber != before.RunNumber:
		return set.beginRun(before)
	case snapshot.Revision != before.Revision:
		changed := set.onShow().view.update(&set.shared, drawsChanged{})
		return event.All{event.Redraw{}, changed, set.followMoves()}
	}
	return nil
}

func (set *Set) beginRun(before source.Snapshot) tea.Msg {
	s := &set.shared
	old := before.Record
	s.densities = densities{}
	s.motions = nil
	wasFed := s.Live != nil && s.Live.WasFed && slices.Equal(old.Columns(), s.Record.Columns())
	if !wasFed { // more rows leave the picture as it was set up
		s.lens = plot.Lens{}
		s.partner = nil
	}
	if before.Problem != s.Problem {
		set.openOnPreferred()
	}
	s.statistics = nil
	_ = set.findNamed() // another target need not have them, and then none is named
	s.variable = s.variableInNewRun(old)
	return event.All{
		set.leaveIfLacking(),
		set.tellAll(runBegan{}),
		event.ShowVariable{Variable: s.variable},
	}
}

// Update takes any message, and returns one for the root or nil.
func (set *Set) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case event.ShowVariable:
		set.shared.variable = msg.Variable
		return event.Refresh{}
	case variablePicked:
		return msg.show(&set.shared)
	case event.ShowView:
		set.wasChanged = true
		return set.show(set.indexOf(msg.Name))
	case pointer.ToggleLog: // an estimate may be made on the axis's own scale
		return event.All{set.takeGesture(msg), event.Refresh{}}
	case pointer.Gesture:
		return set.takeGesture(msg)
	case densitiesEstimated:
		for _, density := range msg.densities {
			set.shared.densities.keep(density)
		}
	case statisticsSummarised:
		set.shared.statistics = msg.byColumn
	case frameIsDue:
		return set.takeFrame(msg)
	case Experiment:
		return set.onShow().view.update(&set.shared, msg)
	default:
		return set.tellAll(msg)
	}
	return nil
}

func (set *Set) tellAll(msg tea.Msg) tea.Msg {
	var replies event.All
	for _, t := range set.tabs {
		if reply := t.view.update(&set.shared, msg); reply != nil {
			replies = append(replies, reply)
		}
	}
	return replies
}

// WasChanged reports whether the user has done anything to the views since they were opened.
func (set *Set) WasChanged() bool { return set.wasChanged }

// IsStage reports whether the view on show wants all the room that the screen can spare.
func (set *Set) IsStage() bool { return set.shared.isStage }

// IsAboutData reports whether the view on show is about what a model's data do.
func (set *Set) IsAboutData() bool { return set.onShow().aboutData }

// Focus says what the views show, for the source to describe it and act on it.
func (set *Set) Focus() source.Focus {
	s := &set.shared
	focus := source.Focus{Variable: s.variable, AboutAccuracy: set.onShow().aboutAccuracy}
	focus.AboutData = set.IsAboutData()
	focus.OnStage = set.IsStage()
	if s.Record != nil {
		focus.Figures = s.variableFigures(&set.onShow().kind)
	}
	if s.Live != nil {
		focus.Sampled = min(s.variable, s.Live.Plan.Dim()-1)
		axis := s.axis(focus.Sampled)
		focus.Body = sampler.Interval{Lo: axis.Lo, Hi: axis.Hi}
	}
	return focus
}

// NamedFigures are those of the Focus, for where no pane says which variable they are of.
func (set *Set) NamedFigures() []plot.Line {
	if set.shared.Record == nil {
		return nil
	}
	alone := set.onShow().kind
	alone.showsMany = true
	return set.shared.variableFigures(&alone)
}

// Panels lays out the view on show, for the screen.
func (set *Set) Panels(r plot.Rect, resolution plot.Resolution) []plot.Panel {
	s := set.shared
	s.resolution = resolution
	set.onScreen = sharedPanes{}
	s.laidOut = &set.onScreen
	panes := set.panes(&s, r)
	set.places = set.places[:0]
	for _, p := range panes {
		set.places = append(set.places, p.place)
	}
	return set.panels(&s, panes, r)
}

func (set *Set) panes(s *shared, r plot.Rect) []pane {
	if s.Record == nil || s.Waiting != "" && s.Record.Len() == 0 {
		return []pane{messagePane(r, "", s.Waiting)}
	}
	shown := set.onShow()
	if !s.showsStep() || shown.placesStep {
		return shown.view.panes(s, r)
	}
	above, below := r.Top(r.H - min(stepRows, r.H/2))
	return append(shown.view.panes(s, above), stepPane(below))
}

// panels makes each pane's panel, or only that of the pane that fills the whole rectangle.
func (set *Set) panels(s *shared, panes []pane, whole plot.Rect) []plot.Panel {
	if set.filling > 0 {
		filling := panes[min(set.filling, len(panes))-1]
		filling.place = whole
		panes = []pane{filling}
	}
	panels := make([]plot.Panel, len(panes))
	for i, p := range panes {
		panels[i] = p.panel(s, p.place)
	}
	s.lens.Apply(panels)
	return panels
}
