package source

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/sampler/diag"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
)

// Keys implements Source.
func (f *Files) Keys(Focus) []keys.Binding {
	move := keys.Binding{
		Keys:     []string{">"},
		BackKeys: []string{"<"},
		Do:       f.moveBurnin,
		Label:    "< >",
		Help:     "move the burn-in",
		Hint:     "burn-in",
	}
	return []keys.Binding{
		move,
		keys.Key("b", "take the suggested burn-in", f.takeSuggestion),
		keys.Refusal("w", event.Say("These draws are in their files already. p saves a picture.")),
	}
}

// moveBurnin goes to the next twentieth of the run.
func (f *Files) moveBurnin(direction int) tea.Msg {
	const parts, rounding = 20, 1e-6
	if f.record == nil {
		return nil
	}
	burnin := f.files.CurrentBurnin()
	share := burnin.Share + float64(burnin.Rows)/float64(max(f.record.Len(), 1))
	next := math.Floor(parts*share+rounding) + 1
	if direction < 0 {
		next = math.Ceil(parts*share-rounding) - 1
	}
	return f.setBurnin(max(0, min(next, parts-1)) / parts)
}

// dragBurnin goes to the nearest hundredth of the run.
func (f *Files) dragBurnin(share float64) tea.Msg {
	const parts, most = 100, 95
	return f.setBurnin(max(0, min(math.Round(parts*share), most)) / parts)
}

func (f *Files) hasSuggestion() bool { return !math.IsNaN(f.suggested.Share) }

func (f *Files) takeSuggestion() tea.Msg {
	if !f.hasSuggestion() {
		return nil
	}
	return f.setBurnin(f.suggested.Share)
}

func (f *Files) setBurnin(share float64) tea.Msg {
	f.files.SetBurnin(&chainfile.Burnin{Share: share})
	f.backlogDraws = min(f.backlogDraws, 0) // the old count was of draws after the old burn-in
	f.suggested.HelpsGreatly = false
	f.version.Revision++
	f.catchUp()
	return event.Refresh{}
}

type suggestBurninJob struct {
	record    *draws.Record
	variables []int
	warmup    int // the draws that the files mark as such
}

type burninSuggested struct{ suggestion estimate.Suggestion }

// nextSuggestion weighs the first variable, the one on show and the three worst, but no statistic.
func (f *Files) nextSuggestion() job.Job {
	if f.record == nil {
		return nil
	}
	variables := slices.DeleteFunc([]int{0, f.variable}, f.record.IsStatistic)
	if report := f.diagnosed.Report; report != nil {
		variables = append(variables, report.Order[:min(len(report.Order), 3)]...)
	}
	return suggestBurninJob{
		record:    f.record.Clone(),
		variables: variables,
		warmup:    f.files.LongestWarmup(),
	}
}

func (j suggestBurninJob) Run() tea.Msg {
	if j.record.Len() < 5*diag.FewDraws {
		return burninSuggested{suggestion: estimate.NoSuggestion}
	}
	suggestion := estimate.SuggestBurnin(j.record, nil, j.variables, j.warmup)
	return burninSuggested{suggestion: suggestion}
}
