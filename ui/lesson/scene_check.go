package lesson

import (
	"errors"
	"fmt"
	"slices"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// check tries to open the scene, and gives the line of any fault.
//
// A setting that cannot apply is no fault, since a lesson that has one still works.
// It is taken out of the scene's views, and returned as a warning.
func (s *Scene) check() (warnings []string, err error) {
	opened, err := s.open()
	if err != nil {
		return nil, s.locate(err)
	}
	snapshot := opened.Snapshot()
	if snapshot.Live != nil {
		s.algorithm = snapshot.Live.Plan.Algorithm
	}
	idle := s.idleSettings(&snapshot)
	if s.Spec.IsRace() {
		idle = append(idle, s.keepToRace()...)
	}
	_, err = view.NewSet(snapshot, s.Views)
	for _, why := range idle {
		warning := s.locate(why).Error() + ", so this has no effect"
		if !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings, errors.Join(s.locate(err), opened.Close())
}

func (s *Scene) idleSettings(snapshot *source.Snapshot) []error {
	var idle []error
	if snapshot.Live != nil {
		idle = snapshot.Live.Plan.IdleSettings()
	}
	if snapshot.Lanes != nil { // a setting that any lane has a use for is not idle
		idle = snapshot.Lanes[0].Plan.IdleSettings()
		for _, lane := range snapshot.Lanes[1:] {
			idle = sharedSettings(idle, lane.Plan.IdleSettings())
		}
		idle = slices.DeleteFunc(idle, s.isRaceDefault)
	}
	if s.hasEnd() && s.At > s.Spec.Draws {
		err := fmt.Errorf("the scene ends at %s", words.Count(s.Spec.Draws))
		idle = append(idle, usage.InFlag("at", err))
		s.At = s.Spec.Draws
	}
	if s.HideTruth && snapshot.Problem.Truth == nil {
		idle = append(idle, usage.InFlag("hide-truth", errors.New("no true curve is known")))
	}
	return idle
}

func settingOf(err error) string {
	flagErr, _ := errors.AsType[*usage.FlagError](err)
	return flagErr.Flag
}

// sharedSettings keeps the errors whose settings are also among those of some others.
func sharedSettings(errs, others []error) []error {
	settings := suggest.Names(others, settingOf)
	isOwn := func(err error) bool { return !slices.Contains(settings, settingOf(err)) }
	return slices.DeleteFunc(errs, isOwn)
}

// isRaceDefault reports whether a setting is one that the race gave its lanes, and not the scene.
func (s *Scene) isRaceDefault(err error) bool {
	_, isGiven := s.keyLines[settingOf(err)]
	return !isGiven
}

// keepToRace takes out what only a single run can show.
func (s *Scene) keepToRace() (idle []error) {
	drop := func(isGiven bool, key, lacking string) {
		if isGiven {
			idle = append(idle, usage.InFlag(key, errors.New("a race has no "+lacking)))
		}
	}
	views := &s.Views
	if view.IsOnlyForOneRun(views.View) {
		drop(true, "view", views.View+" view")
		views.View = ""
	}
	drop(views.Worked, "worked", "worked step")
	drop(views.Interval.Mass > 0, "interval", "interval")
	drop(views.Threshold != nil, "threshold", "threshold")
	views.Worked, views.Interval.Mass, views.Threshold = false, 0, nil
	return idle
}
