package kde

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Bandwidth is a rule for the kernel's width, or a fixed width.
type Bandwidth struct {
	rule  string  // empty for Auto
	width float64 // only for a fixed width
}

// The bandwidth rules.
var (
	// Auto adapts to the draws; see the package comment.
	Auto = Bandwidth{}
	// Scott is sd·n^(-1/5), the default of scipy's gaussian_kde.
	Scott = Bandwidth{rule: "scott"}
	// Silverman is sd·(3n/4)^(-1/5), as in scipy's gaussian_kde.
	Silverman = Bandwidth{rule: "silverman"}
)

const fixedRule = "fixed"

// Fixed returns the bandwidth of a kernel with the given positive standard deviation.
func Fixed(width float64) Bandwidth { return Bandwidth{rule: fixedRule, width: width} }

func (b Bandwidth) isValid() bool {
	if b.rule != fixedRule {
		return true
	}
	return b.width > 0 && b.width < math.MaxFloat64
}

// ParseBandwidth reads auto, scott, silverman or a positive number.
func ParseBandwidth(text string) (Bandwidth, error) {
	for _, rule := range []Bandwidth{Auto, Scott, Silverman} {
		if strings.EqualFold(text, rule.String()) {
			return rule, nil
		}
	}
	width, err := strconv.ParseFloat(text, 64)
	if err != nil || !Fixed(width).isValid() {
		return Auto, fmt.Errorf("%q is not auto, scott, silverman or a positive number", text)
	}
	return Fixed(width), nil
}

// String is the inverse of ParseBandwidth.
func (b Bandwidth) String() string {
	switch b.rule {
	case "":
		return "auto"
	case fixedRule:
		return strconv.FormatFloat(b.width, 'g', -1, 64)
	}
	return b.rule
}

// widthFor returns the width that every kernel has under any rule but Auto.
func (b Bandwidth) widthFor(s sample) float64 {
	switch b {
	case Scott:
		return s.sd() * math.Pow(s.count, -0.2)
	case Silverman:
		return s.sd() * math.Pow(0.75*s.count, -0.2)
	}
	return b.width
}
