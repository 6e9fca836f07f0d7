// Package source has the places that draws come from: a sampler, a race of samplers, or files.
//
// A source hands out a [Snapshot] for the views to draw. It knows nothing of them or of the root.
package source

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/internal/race"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// Source is where draws come from. The messages that it returns are for the root, and may be nil.
type Source interface {
	// Snapshot returns the draws as they stand.
	Snapshot() Snapshot
	// Update takes any message, and ignores those that are not for it.
	Update(msg tea.Msg) tea.Msg
	// Due returns the jobs and timers to start now. It is called after every message.
	Due() tea.Msg
	// Repeaters keep its diagnosis of the draws up to date.
	Repeaters() []*job.Repeater

	Keys(focus Focus) []keys.Binding
	Describe(focus Focus) status.Description

	// Complete makes at once all the draws of a still picture.
	Complete() error
	// RecapNeedsEstimates reports whether the estimates should be made afresh for Recap.
	RecapNeedsEstimates() bool
	// Recap is what to print once the screen has closed.
	Recap(focus Focus) string
	// Close releases whatever makes the draws.
	Close() error
}

// Player is a source that makes its own draws.
type Player interface {
	Source
	// Repeat returns the command that makes the same draws again.
	Repeat() string
	// PlayTo makes at once so many draws after warm-up in each chain or, in a race, spends so
	// many evaluations in each lane. They are shown as if they had come at a speed.
	PlayTo(length int, speed float64) error
	// Made returns how far it has got, in the same units.
	Made() int
	// Length is that of a still picture, in the same units. It is planned if the user gave it.
	Length() (length int, isPlanned bool)
}

// Snapshot is a source's draws at one moment, with what it knows about them.
// It is good until the source's next message. A job must be given a clone of its record.
type Snapshot struct {
	job.Version
	Record  *draws.Record    // nil while there is nothing to show
	Waiting string           // says why there are no draws, if that needs saying
	Report  *estimate.Report // may be nil, or a moment behind the record
	Problem *target.Problem  // nil if the density is unknown
	// TruthIsHidden is set while the screen is to show only what the sampler has seen.
	TruthIsHidden bool
	// IsSettled is set if no draws are on their way, and the report is of all that there are.
	IsSettled bool
	// KDEOptions says how to estimate the density of a variable.
	KDEOptions func(variable int) kde.Options

	Against   *Against       // nil unless a second run is to be drawn beside this one
	Data      *fit.Data      // nil unless files have been given data to compare with
	Live      *Live          // nil unless the user can steer the draws
	Standings race.Standings // nil unless there are several runs to compare
	Lanes     []Live         // one for each of those
}

// Against is a second run, to compare with. Its variables are matched to the first's by name.
type Against struct {
	Name   string // a short one, for legends
	Record *draws.Record
}

// Live is what is known of draws that are being made here, by one sampler.
type Live struct {
	Plan     *run.Plan
	Details  []*sampler.Detail // of the latest draw of each of the first few chains
	Changes  []run.Change
	StepSize float64
	Speed    float64 // draws a second
	Paused   bool
	Drawing  bool // draws are on their way, as they may be even when paused
	// Setup counts changes of sampler, density, chains or start. A plain restart keeps it.
	Setup int
	// WasFed is set if the run is the one before with more or fewer rows of data.
	WasFed bool
}

// Detail returns that of the first chain's latest draw, or nil before there is one.
func (l *Live) Detail() *sampler.Detail {
	if len(l.Details) == 0 {
		return nil
	}
	return l.Details[0]
}

// Truths returns the true distribution of each sampled variable, or nil if they are unknown
// or hidden.
func (s *Snapshot) Truths() []*target.Marginal {
	if s.Problem == nil || s.TruthIsHidden {
		return nil
	}
	return s.Problem.Truth
}

// Truth returns the true distribution of a variable, or nil.
func (s *Snapshot) Truth(variable int) *target.Marginal {
	if truths := s.Truths(); variable < len(truths) {
		return truths[variable]
	}
	return nil
}

// Focus tells a source what the user is looking at.
type Focus struct {
	Variable int
	Figures  []plot.Line // the estimates of that variable
	// Sampled is that variable or, if it is only derived, the last sampled one. Body is the
	// range that the screen shows of it.
	Sampled int
	Body    sampler.Interval
	// AboutAccuracy is set if the view is about the error of the estimates.
	AboutAccuracy bool
	// AboutData is set if it is about what a model's data have done to its prior.
	AboutData bool
	// OnStage is set if the view's main picture has the screen to itself.
	OnStage bool

	Width    int  // of the screen
	Still    bool // nobody is at the keys
	HasMouse bool
}

// Options say how a source that makes its own draws begins.
type Options struct {
	Speed  float64 // draws a second; zero rises by itself, and +Inf is flat out
	Paused bool
	// Gentle makes a speed that rises by itself stay slow for long, so that each move is seen.
	Gentle    bool
	HideTruth bool

	// InLesson keeps the speed rising, so that a scene soon reaches its end,
	// and keeps the program open if the chain meets a fault.
	InLesson bool
	// At is the number of draws after warm-up that the run opens with.
	// For a race, it is evaluations.
	At int
}

// ParseAt reads the value of Options.At.
func ParseAt(text string) (int, error) {
	const most = 1_000_000
	return usage.ParseCount(text, 0, most)
}

// SkipToEnd is the message that makes a source go flat out to the end of its planned draws.
type SkipToEnd struct{}

// Open returns the source that makes a spec's draws: a race if it lists one, and else a sampler.
func Open(spec config.Spec, options Options) (Source, error) {
	if spec.IsRace() {
		return NewRace(spec, options)
	}
	plan, err := run.NewPlan(spec, config.ToWatch)
	if err != nil {
		return nil, err
	}
	return NewSampler(plan, options)
}
