// Package usage reads the numbers that users type, and marks the errors that are wrong usage.
package usage

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
)

// FlagError says that the value of a flag is wrong. The program exits with status 2 for it.
type FlagError struct {
	Flag string // without its dashes
	Err  error
}

func (e *FlagError) Error() string { return "--" + e.Flag + ": " + e.Err.Error() }
func (e *FlagError) Unwrap() error { return e.Err }

// InFlag returns err as an error in the value of a flag. It returns nil if err is nil.
func InFlag(flag string, err error) error {
	if err == nil {
		return nil
	}
	return &FlagError{Flag: flag, Err: err}
}

var groupedDigits = regexp.MustCompile(`^-?\d{1,3}([,_]\d{3})+$`)

// ParseCount reads a whole number within limits. It also takes forms such as 1e6 and 1,000,000.
func ParseCount(text string, least, most int) (int, error) {
	digits := text
	if groupedDigits.MatchString(text) {
		digits = strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	x, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil || x != math.Trunc(x):
		return 0, fmt.Errorf("%q is not a whole number", text)
	case x < float64(least):
		return 0, fmt.Errorf("must be at least %s, not %s", words.Count(least), text)
	case x > float64(most):
		return 0, fmt.Errorf("must be at most %s, not %s", words.Count(most), text)
	}
	return int(x), nil
}

// ParsePositive reads a finite number above zero.
func ParsePositive(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || x <= 0 || !numeric.IsFinite(x) {
		return 0, fmt.Errorf("must be a positive number, not %q", text)
	}
	return x, nil
}

var groupedWithPoint = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)

// ParseNumber reads a finite number as people type one: 1,000 is a thousand, and 0,5 is a half.
func ParseNumber(text string) (float64, error) {
	digits := strings.TrimSpace(text)
	if groupedWithPoint.MatchString(digits) {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	x, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || !numeric.IsFinite(x) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return x, nil
}
