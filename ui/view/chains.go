package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
)

var chainsKind = kind{
	name:     "chains",
	suits:    ofOneRun,
	isUseful: hasChainsOrPaths,
	open:     func() view { return &chainsView{picked: allChains} },
	scrolls:  true,
}

func hasChainsOrPaths(s *source.Snapshot) bool {
	return len(s.Record.Chains) > 1 || s.Record.Energetic
}

// allChains stands for all of them together, in place of a chain's index.
const allChains = -1

// chainsView is a row of figures for each chain. Under it are the energy plot and
// the density of the chosen variable, for the chain that the user has picked or for all.
type chainsView struct {
	picked    int
	estimated *chainsEstimated // nil until there is one

	// The chains that were last on screen, and the cells of their rows.
	shown []int
	rows  plot.Rect
}

type chainsJob struct {
	record    *draws.Record
	algorithm *sampler.Algorithm // nil for files
	variable  int
	options   kde.Options
	picked    int
}

type chainsEstimated struct {
	table   estimate.ChainTable
	order   []int    // of the rows: allChains if there are several, and then the chains
	spare   []string // the table's columns, in the order in which they may be left out
	failing string   // says how many chains fail
	picked  int      // the chain that the plots are of, or allChains

	hasEnergies    bool
	energy         *estimate.Energy      // nil if there are too few
	densities      map[int]*kde.Estimate // of the picked chain, or else of the first few in order
	densitiesBasis string
}

func (c *chainsView) estimate(s *shared) job.Job {
	next := chainsJob{
		record:   s.Record.Clone(),
		variable: s.variable,
		options:  s.KDEOptions(s.variable),
		picked:   c.picked,
	}
	if s.Live != nil {
		next.algorithm = s.Live.Plan.Algorithm
	}
	return next
}

func (j chainsJob) Run() tea.Msg {
	byChain := estimate.ByChainOf(j.record, j.variable, j.algorithm)
	table := byChain.Table()
	result := chainsEstimated{
		table:       table,
		order:       chainOrder(byChain),
		spare:       table.LeastNeeded(),
		failing:     byChain.Failing(),
		picked:      j.picked,
		hasEnergies: j.record.Energetic && (j.algorithm != nil || table.Has(estimate.EBFMI)),
	}

	plotted := result.order
	if j.picked != allChains {
		plotted = []int{j.picked}
	}
	if result.hasEnergies {
		result.energy = estimate.EnergyOf(j.record, plotted)
	}
	result.densities, result.densitiesBasis = estimate.ChainDensities(
		j.record, j.variable, plotted[:min(len(plotted), mostLines)], j.options)
	if len(result.order) > 1 {
		result.order = slices.Insert(result.order, 0, allChains)
	}
	return result
}

// chainOrder lists the chains. If they are many, any that fail are first.
func chainOrder(byChain *estimate.ByChain) []int {
	order := numeric.Indices(len(byChain.Rows))
	if len(order) > mostLines {
		faults := func(chain int) int { return len(byChain.Rows[chain].Faults) }
		slices.SortStableFunc(order, func(a, b int) int { return faults(b) - faults(a) })
	}
	return order
}

func (c *chainsView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		c.estimated = nil
		c.shown = nil
		if s.Record == nil || c.picked >= len(s.Record.Chains) {
			c.picked = allChains
		}
	case chainsEstimated:
		c.estimated = &msg
	case pointer.Click:
		row := msg.Cell.Y - c.rows.Y
		if msg.Area.Plot.Empty() && c.rows.Contains(msg.Cell) && row < len(c.shown) {
			return c.pick(c.shown[row])
		}
	case pointer.Scroll:
		if c.rows.Contains(msg.Cell) {
			return c.scroll(msg.Rows)
		}
	}
	return nil
}

func (c *chainsView) keys(s *shared) []keys.Binding {
	bindings := keys.Scroll("pick a chain", max(len(c.shown), 1), c.scroll)
	hasSeveral := s.Record != nil && len(s.Record.Chains) > 1
	bindings[0] = bindings[0].WithHint("chain").ListedIf(hasSeveral)
	return bindings
}

func (c *chainsView) pick(chain int) tea.Msg {
	c.picked = chain
	return event.Refresh{}
}

// scroll picks the chain that is so many rows further down.
func (c *chainsView) scroll(rows int) tea.Msg {
	if c.estimated == nil || len(c.estimated.order) == 1 {
		return nil
	}
	order := c.estimated.order
	place := slices.Index(order, c.picked) + rows
	return c.pick(order[max(0, min(place, len(order)-1))])
}

func (c *chainsView) panes(s *shared, r plot.Rect) []pane {
	if c.estimated == nil {
		return []pane{messagePane(r, chainsTitle(s), "Working…")}
	}
	// The table takes up to half of the height, and beyond that it scrolls.
	const leastPlotRows = 6
	page := tablePage(headingRows + len(c.estimated.order))
	above, below := r.Top(min(page.H, (r.H+1)/2))
	if below.H < leastPlotRows {
		return []pane{{place: r, panel: c.tablePanel}}
	}
	table := pane{place: above, panel: c.tablePanel, page: page}

	first, alone := c.tracePanel, c.densitiesPanel
	if c.estimated.hasEnergies {
		first, alone = c.energyPanel, c.energyPanel
	}
	if below.W < plot.SideBySideWidth {
		return []pane{table, {place: below, panel: alone}}
	}
	left, right := below.Left(below.W * 11 / 20)
	return []pane{table, {place: left, panel: first}, {place: right, panel: c.densitiesPanel}}
}
