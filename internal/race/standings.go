package race

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Score is how a lane has done so far. The zero Score is that of a lane not yet judged.
type Score struct {
	Report *estimate.Report
	Tally  draws.Tally // at the time of the report
	Level  diag.Level  // of the report's verdict
	// ByDrawsAlone is set if nothing that is known of the density went into it.
	ByDrawsAlone bool
}

// Copy returns the lane as it is now, for Judge to read on another goroutine.
func (l *Lane) Copy() *Lane {
	return &Lane{Label: l.Label, Plan: l.Plan, Record: l.Record.Clone(), StepSize: l.StepSize}
}

// Judge scores the lane's draws, by themselves alone or also against the density.
func (l *Lane) Judge(byDrawsAlone bool) Score {
	report := estimate.DiagnoseRun(l.Record, l.Plan, l.StepSize)
	problem := l.Plan.Problem
	if byDrawsAlone {
		problem = nil
	}
	level := report.Judge(problem, diag.Remedies{}).Level
	return Score{Report: report, Tally: l.Record.Tally(), Level: level, ByDrawsAlone: byDrawsAlone}
}

func (s Score) hasEnoughDraws() bool { return s.Report != nil && s.Report.Length >= diag.FewDraws }

// Efficiency is the effective draws for each evaluation. It is NaN while that cannot be told.
func (s Score) Efficiency() float64 {
	if !s.hasEnoughDraws() {
		return math.NaN()
	}
	return s.Report.LeastBulkESS() / float64(s.Tally.Evaluations)
}

// caution says briefly why a lane's draws are not to be trusted yet, if they are not.
func (s Score) caution() string {
	worst := &s.Report.Variables[s.Report.Order[0]]
	switch {
	case s.Report.Divergent > 0:
		return "diverges"
	case s.Level == diag.Converged:
		return ""
	case worst.Rhat > worst.RhatLimit():
		return "R-hat " + words.Rhat(worst.Rhat)
	case worst.Fails(s.Report.Chains):
		return "low ESS"
	case s.Report.EBFMI < diag.MinEBFMI:
		return "low E-BFMI"
	}
	return "wrong"
}

// Standing is a lane with its latest score.
type Standing struct {
	*Lane
	Score Score
}

// Standings has a Standing for each lane, in the order of the lanes.
type Standings []Standing

// rank returns the lanes that could win, most efficient first, and the labels of those ruled out.
// Both are nil while it is too soon to tell.
//
// A lane whose verdict fails is ruled out, because a chain that is
// stuck in one mode makes "effective" draws very cheaply.
func (standings Standings) rank() (ranked Standings, ruledOut []string) {
	for _, s := range standings {
		switch {
		case !s.Score.hasEnoughDraws():
			return nil, nil
		case s.Score.Level == diag.Failing:
			ruledOut = append(ruledOut, s.Label)
		case s.Score.Efficiency() > 0:
			ranked = append(ranked, s)
		}
	}
	slices.SortStableFunc(ranked, func(a, b Standing) int {
		return cmp.Compare(b.Score.Efficiency(), a.Score.Efficiency())
	})
	if ranked != nil && ranked[0].Score.Report.LeastBulkESS() < diag.ESSPerChain {
		return nil, nil // so small an ESS is mostly noise
	}
	return ranked, ruledOut
}

// disagreement names two lanes whose means differ by far more than chance, or is empty.
// Where the truth is not known, that is the only sign of a lane that is stuck in one mode.
func (standings Standings) disagreement() string {
	const standardErrors = 5
	isRough := func(s Standing) bool { return s.Score.Report.LeastBulkESS() < diag.ESSPerChain }
	sure := slices.DeleteFunc(slices.Clone(standings), isRough)
	for i, a := range sure {
		for _, b := range sure[i+1:] {
			for v := range a.Score.Report.Variables {
				ofA, ofB := &a.Score.Report.Variables[v], &b.Score.Report.Variables[v]
				if math.Abs(ofA.Mean-ofB.Mean) > standardErrors*(ofA.MCSE+ofB.MCSE) {
					return a.Label + " and " + b.Label + " disagree on " + ofA.Name
				}
			}
		}
	}
	return ""
}

// Leader returns the index of the lane that is winning, or -1.
func (standings Standings) Leader() int {
	ranked, _ := standings.rank()
	if ranked == nil || ranked.disagreement() != "" {
		return -1
	}
	return slices.IndexFunc(standings, func(s Standing) bool { return s.Lane == ranked[0].Lane })
}

// Verdict says which lane leads, and by how much.
func (standings Standings) Verdict() string {
	ranked, ruledOut := standings.rank()
	switch {
	case ranked == nil && ruledOut == nil:
		return "Too few draws to judge."
	case ranked == nil:
		return "No lane leads: each one's draws fail the checks."
	}
	if disagreement := ranked.disagreement(); disagreement != "" {
		return "No lane leads: " + disagreement + ", so one may have missed a mode."
	}
	text := ranked[0].Label + " leads in ESS/eval"
	if len(ranked) > 1 {
		lead := ranked[0].Score.Efficiency() / ranked[1].Score.Efficiency()
		text += ": " + words.Number(lead, 2) + "× the next"
	}
	if ruledOut != nil {
		text += ". Ruled out: " + words.List(ruledOut)
	}
	return text + "."
}

// Scoreboard returns a row of headings and a row for each lane.
// The error and the MCSE are those of the given variable's mean.
func (standings Standings) Scoreboard(variable int) [][]string {
	rows := [][]string{
		{"lane", "step", "draws", "evals", "accepted", "ESS", "ESS/eval", "error", "MCSE", "note"},
	}
	leader := standings.Leader()
	for i, s := range standings {
		row := s.row(variable)
		if i == leader {
			row[0] += " ★"
		}
		rows = append(rows, row)
	}
	return rows
}

// Progress says in a few words what the lane has achieved.
func (s Standing) Progress() string {
	text := words.Plural(s.Record.Draws(), "draw")
	if s.Score.hasEnoughDraws() {
		text += ", ESS " + words.Whole(s.Score.Report.LeastBulkESS())
	}
	return text
}

func (s Standing) row(variable int) []string {
	tally := s.Score.Tally
	step := words.Missing
	if s.Plan.Algorithm.HasStepSize() {
		step = words.Number(s.StepSize, 3)
	}
	accepted := words.Missing
	if s.Plan.Algorithm.Rejects {
		accepted = words.Percent(tally.Acceptance())
	}
	moves := words.Count(tally.Moves)
	row := []string{s.Label, step, moves, words.Count(tally.Evaluations), accepted}

	efficiency := s.Score.Efficiency()
	if math.IsNaN(efficiency) {
		return append(row, words.Missing, words.Missing, words.Missing, words.Missing, "")
	}
	summary := &s.Score.Report.Variables[variable]
	actualError := words.Missing
	truths := s.Plan.Problem.Truth
	if variable < len(truths) && !truths[variable].Searched && !s.Score.ByDrawsAlone {
		actualError = words.Number(math.Abs(summary.Mean-truths[variable].Mean), 2)
	}
	return append(row,
		words.Whole(s.Score.Report.LeastBulkESS()),
		words.Number(efficiency, 2),
		actualError,
		words.Number(summary.MCSE, 2),
		s.Score.caution(),
	)
}
