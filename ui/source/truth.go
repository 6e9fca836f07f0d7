package source

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/run"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
)

// truthSwitch hides all that is known of a density, so that a class sees only what the sampler has.
type truthSwitch struct{ isHidden bool }

// keys returns the key that flips it, if there is anything to hide. That revises the version,
// since estimates may hold true values.
func (t *truthSwitch) keys(problem *target.Problem, version *job.Version) []keys.Binding {
	if problem.Truth == nil && !t.isHidden {
		return nil
	}
	flip := keys.Key("H", "hide, reveal the truth", func() tea.Msg {
		t.isHidden = !t.isHidden
		version.Revision++
		return event.Refresh{}
	}).In(keys.Looking)
	if t.isHidden {
		flip = flip.WithHint("reveal").In(keys.InView)
	}
	return []keys.Binding{flip}
}

// title names a plan's density, unless the name or the formula would give it away.
func (t *truthSwitch) title(plan *run.Plan) string {
	density := plan.Spec.Density
	if t.isHidden && (density.Kind == config.Target || density.IsFormula()) {
		return "A hidden density"
	}
	return plan.DensityTitle()
}
