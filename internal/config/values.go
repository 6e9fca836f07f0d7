package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/model"
)

// ParseSampler finds a sampler by its name.
func ParseSampler(name string) (*sampler.Algorithm, error) {
	for _, algorithm := range sampler.Algorithms {
		if strings.EqualFold(algorithm.Title, name) {
			name = algorithm.Name
		}
	}
	algorithm, err := sampler.Find(name)
	if err != nil {
		return nil, err
	}
	return &algorithm, nil
}

func parseStep(text string) (float64, error) {
	if strings.EqualFold(text, "auto") {
		return AutoStep, nil
	}
	return usage.ParsePositive(text)
}

// FormatStep writes a step size as a user would type it.
func FormatStep(step float64) string {
	if step == AutoStep {
		return "auto"
	}
	return words.Exact(step)
}

func parseRate(text string) (float64, error) {
	rate, err := usage.ParsePositive(text)
	if err != nil || rate >= 1 {
		return 0, fmt.Errorf("must lie between 0 and 1, not %q", text)
	}
	return rate, nil
}

func parseDrawCount(text string) (int, error) { return usage.ParseCount(text, 0, MaxDraws) }

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("must be a whole number from 0 up, not %q", text)
	}
	return seed, nil
}

// FormatSeed writes a seed as a user would type it.
func FormatSeed(seed uint64) string { return strconv.FormatUint(seed, 10) }

// ParseSpeed reads a number of draws a second, or max, which is +Inf.
func ParseSpeed(text string) (float64, error) {
	const fastest = 1e9
	if strings.EqualFold(text, "max") {
		return math.Inf(1), nil
	}
	speed, err := usage.ParsePositive(text)
	if err != nil {
		return 0, fmt.Errorf("must be a positive number or max, not %q", text)
	}
	return min(speed, fastest), nil
}

// FormatSpeed is the opposite of ParseSpeed.
func FormatSpeed(speed float64) string {
	if math.IsInf(speed, 1) {
		return "max"
	}
	return words.Exact(speed)
}

// ParseRange reads LO:HI. An end may be a formula such as 2*pi, and is infinite if left out.
func ParseRange(text string) (lo, hi float64, err error) {
	malformed := fmt.Errorf("%q is not LO:HI, such as 0:1 or 0:inf", text)
	ends := strings.Split(text, ":")
	if len(ends) != 2 {
		return 0, 0, malformed
	}
	lo, loErr := parseRangeEnd(ends[0], math.Inf(-1))
	hi, hiErr := parseRangeEnd(ends[1], math.Inf(1))
	if loErr != nil || hiErr != nil {
		return 0, 0, malformed
	}
	if lo < hi {
		return lo, hi, nil
	}
	return 0, 0, fmt.Errorf("in %s, the lower end must be below the upper", text)
}

func parseRangeEnd(text string, ifLeftOut float64) (float64, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return ifLeftOut, nil
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number, nil
	}
	return model.Constant(text)
}
