package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/dataset"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/syntax"
)

// setting is one flag of a run, which is also a key in a lesson's scene.
type setting struct {
	name       string
	usage      string
	repeatable bool
	isSwitch   bool // as a flag, it takes no value
	parse      func(s *Spec, text string) error
	// format returns the text for each time that the flag is to be given.
	format func(s Spec) []string
}

// BandwidthUsage describes the --bandwidth flag.
const BandwidthUsage = "the density estimate's `RULE`: auto, scott, silverman or a number"

// settings lists every setting, in the order of the help and of the repeat command.
var settings = slices.Concat(densitySettings, samplerSettings(), chainSettings)

var densitySettings = []setting{
	densitySetting(Target,
		"a built-in density: `NAME` or 'NAME(a=1, b=2)'"),
	densitySetting(Formula, "a `FORMULA` for the density, such as 'exp(-x^2/2)'"),
	densitySetting(LogFormula, "a `FORMULA` for the log density"),
	{
		name:   string(Model),
		usage:  "a `FILE` with a Bayesian model",
		parse:  func(s *Spec, path string) error { return s.Density.setModelFile(path) },
		format: func(s Spec) []string { return onceIf(s.Density.File != "", s.Density.File) },
	},
	{
		name:  ModelTextName,
		usage: "the `TEXT` of a model, with ; between its lines",
		parse: func(s *Spec, text string) error { return s.Density.Set(Model, text) },
		format: func(s Spec) []string {
			if !s.Density.isModelText() {
				return nil
			}
			return []string{syntax.OneLine(s.Density.Text)}
		},
	},
	densitySetting(Exec, "a `COMMAND` that reads points, and prints the log density of each"),
	{
		name:       "data",
		usage:      "a CSV or JSON `FILE` of data for the model; repeatable",
		repeatable: true,
		parse: func(s *Spec, path string) error {
			if path != "" {
				s.Density.Data = append(s.Density.Data, path)
			}
			return nil
		},
		format: func(s Spec) []string { return s.Density.Data },
	},
	rowsSetting(),
	{
		name:     "prior",
		usage:    "leave out the data, and draw from the model's prior",
		isSwitch: true,
		parse: func(s *Spec, text string) (err error) {
			s.Density.Prior, err = strconv.ParseBool(text)
			if err != nil {
				return fmt.Errorf("must be true or false, not %q", text)
			}
			return nil
		},
		format: func(s Spec) []string { return onceIf(s.Density.Prior, "true") },
	},
	{
		name:       "bounds",
		usage:      "the support, as `LO:HI` or NAME=LO:HI; repeatable",
		repeatable: true,
		parse: func(s *Spec, text string) error {
			bound, err := ParseBound(text)
			s.Density.Bounds = append(s.Density.Bounds, bound)
			return err
		},
		format: func(s Spec) []string { return s.Density.BoundsText() },
	},
}

func densitySetting(kind DensityKind, usage string) setting {
	return setting{
		name:   string(kind),
		usage:  usage,
		parse:  func(s *Spec, text string) error { return s.Density.Set(kind, text) },
		format: func(s Spec) []string { return onceIf(s.Density.Kind == kind, s.Density.Text) },
	}
}

// samplerSettings is the choice of a sampler, followed by the options of every sampler.
func samplerSettings() []setting {
	list := []setting{{
		name:  "sampler",
		usage: "the sampler's `NAME` (default: to suit the density)",
		parse: func(s *Spec, text string) (err error) {
			s.Sampler, err = ParseSampler(text)
			return err
		},
		format: formatSampler,
	}}
	for _, option := range SamplerOptions() {
		list = append(list, setting{
			name:  option.Name,
			usage: "for " + samplersWithOption(option.Name) + ", " + option.About,
			parse: func(s *Spec, text string) error { return option.Parse(&s.Options, text) },
			format: func(s Spec) []string {
				return onceIf(option.IsSet(s.Options), option.Format(s.Options))
			},
		})
	}
	return list
}

// SamplerOptions lists the options of all the samplers. One that several share is listed once.
func SamplerOptions() []sampler.Option {
	var options []sampler.Option
	listed := map[string]bool{}
	for _, algorithm := range sampler.Algorithms {
		for _, option := range algorithm.Options {
			if !listed[option.Name] {
				options = append(options, option)
			}
			listed[option.Name] = true
		}
	}
	return options
}

func samplersWithOption(name string) string {
	return samplersThat(func(a sampler.Algorithm) bool { return a.HasOption(name) })
}

// samplersThat names the samplers that pass a test, joined by "or".
func samplersThat(pass func(sampler.Algorithm) bool) string {
	var names []string
	for _, algorithm := range sampler.Algorithms {
		if pass(algorithm) {
			names = append(names, algorithm.Name)
		}
	}
	return strings.Join(names, " or ")
}

var chainSettings = []setting{
	{
		name:  "target-accept",
		usage: "the acceptance `RATE` that tuning aims for",
		parse: func(s *Spec, text string) (err error) {
			s.TargetAccept, err = parseRate(text)
			return err
		},
		format: func(s Spec) []string {
			return onceIf(s.TargetAccept > 0, words.Exact(s.TargetAccept))
		},
	},
	{
		name:  "mistake",
		usage: "make this `KIND` of error: no-hastings or drop-rejections",
		parse: func(s *Spec, text string) (err error) {
			nameOf := func(m sampler.Mistake) string { return string(m) }
			s.Mistake, err = suggest.Find("mistake", text, sampler.Mistakes, nameOf)
			return err
		},
		format: func(s Spec) []string { return onceIf(s.Mistake != "", string(s.Mistake)) },
	},
	{
		name:  "step-size",
		usage: "fix the step at `S`; auto tunes it in warm-up",
		parse: func(s *Spec, text string) error {
			step, err := parseStep(text)
			s.StepSize = Some(step)
			return err
		},
		format: formatStepSize,
	},
	optionalSetting("start",
		"the start `X`, or x=1,y=0.5; one for each chain with ; between them; or spread",
		func(s *Spec) *Optional[Starts] { return &s.Start }, parseStarts, Starts.String),
	countSetting("chains", "`N` chains, or walkers of an ensemble, up to 64",
		func(s *Spec) *int { return &s.Chains }, MaxChains),
	optionalSetting("warmup", "`N` draws in each chain that tune it and are not kept",
		func(s *Spec) *Optional[int] { return &s.Warmup }, parseDrawCount, strconv.Itoa),
	optionalSetting("tune", "tune only in the first `N` draws of warm-up",
		func(s *Spec) *Optional[int] { return &s.Tune }, parseDrawCount, strconv.Itoa),
	countSetting("draws", "`N` draws in each chain, after warm-up",
		func(s *Spec) *int { return &s.Draws }, MaxDraws),
	optionalSetting("seed", "`N` fixes the random numbers (default: a fresh one)",
		func(s *Spec) *Optional[uint64] { return &s.Seed }, parseSeed, FormatSeed),
	{
		name:  "changes",
		usage: "a `LIST` of changes after given draws: '0:x=12.5,1200:step-size=4'",
		parse: func(s *Spec, text string) (err error) {
			s.Changes, err = parseChanges(text)
			return err
		},
		format: func(s Spec) []string {
			return onceIf(len(s.Changes) > 0, commaList(s.Changes, Change.String))
		},
	},
	optionalSetting("bandwidth", BandwidthUsage,
		func(s *Spec) *Optional[kde.Bandwidth] { return &s.Bandwidth },
		kde.ParseBandwidth, kde.Bandwidth.String),
}

func optionalSetting[T any](
	name, usage string,
	field func(*Spec) *Optional[T],
	parse func(string) (T, error),
	format func(T) string,
) setting {
	return setting{
		name:  name,
		usage: usage,
		parse: func(s *Spec, text string) error {
			value, err := parse(text)
			*field(s) = Some(value)
			return err
		},
		format: func(s Spec) []string { return onceIf(field(&s).Given, format(field(&s).Value)) },
	}
}

// countSetting is a whole number from 1 to most.
func countSetting(name, about string, field func(*Spec) *int, most int) setting {
	return setting{
		name:  name,
		usage: about,
		parse: func(s *Spec, text string) (err error) {
			*field(s), err = usage.ParseCount(text, 1, most)
			return err
		},
		format: func(s Spec) []string { return onceIf(*field(&s) > 0, fmt.Sprint(*field(&s))) },
	}
}

// rowsSetting is a count whose error for zero names the flag that does that.
func rowsSetting() setting {
	rows := countSetting("rows", "use only the first `N` rows of the data",
		func(s *Spec) *int { return &s.Density.Rows }, dataset.MaxCells)
	parseCount := rows.parse
	rows.parse = func(s *Spec, text string) error {
		err := parseCount(s, text)
		if _, notZero := usage.ParseCount(text, 0, 0); notZero == nil {
			return fmt.Errorf("%w: to leave out all the data, use --prior", err)
		}
		return err
	}
	return rows
}

func formatSampler(s Spec) []string {
	switch {
	case s.Race.Samplers != nil:
		nameOf := func(a *sampler.Algorithm) string { return a.Name }
		return []string{commaList(s.Race.Samplers, nameOf)}
	case s.Sampler != nil:
		return []string{s.Sampler.Name}
	}
	return nil
}

func formatStepSize(s Spec) []string {
	if s.Race.StepSizes != nil {
		return []string{commaList(s.Race.StepSizes, FormatStep)}
	}
	if s.Sampler != nil && !s.Sampler.HasStepSize() && s.StepSize.Value == AutoStep {
		return nil
	}
	return onceIf(s.StepSize.Given, FormatStep(s.StepSize.Value))
}

func onceIf(given bool, text string) []string {
	if !given {
		return nil
	}
	return []string{text}
}

func commaList[T any](items []T, format func(T) string) string {
	return strings.Join(suggest.Names(items, format), ",")
}
