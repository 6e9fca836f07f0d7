package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mixwell/internal/config"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
)

// This file has the two kinds of answer that a prediction can take.

// MaxChoices is the most that a page may offer: one for each digit.
const MaxChoices = 9

// Choice is one answer to pick.
type Choice struct {
	Say, Reply string
	IsRight    bool
}

// Number is an answer to type.
type Number struct {
	Between                sampler.Interval // the right answers
	IsPercentage           bool
	Right, TooLow, TooHigh string // the replies
}

// Answer is what a learner has predicted, and the response to it.
type Answer struct {
	Text    string
	IsRight bool
	IsLate  bool // it was given after the scene had been run
	Reply   string
}

func (p *Page) takesAnswer() bool { return p.Choices != nil || p.Number != nil }

func (p *Page) readChoices(list *yaml.Node) error {
	if list.Kind != yaml.SequenceNode || len(list.Content) < 2 || len(list.Content) > MaxChoices {
		err := fmt.Errorf("choices is a list of 2 to %d, each beginning with -", MaxChoices)
		return onLine(list.Line, err)
	}
	p.Choices = make([]Choice, len(list.Content))
	for i, node := range list.Content {
		if err := p.Choices[i].read(node); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(p.Choices, func(c Choice) bool { return c.IsRight }) {
		return onLine(list.Line, errors.New("mark at least one choice with right: true"))
	}
	return nil
}

// read takes a choice's keys, or else its bare text.
func (c *Choice) read(node *yaml.Node) (err error) {
	if node.Kind == yaml.ScalarNode {
		err = prose(&c.Say)(node)
	} else {
		err = readFields(node, "a choice", map[string]reader{
			"say":   prose(&c.Say),
			"reply": prose(&c.Reply),
			"right": parsed(&c.IsRight, parseSwitch),
		})
	}
	c.Say = words.Plain(c.Say) // it must be one line
	if err == nil && c.Say == "" {
		return onLine(node.Line, errors.New("a choice needs something to say"))
	}
	return err
}

func (p *Page) readNumber(node *yaml.Node) error {
	n := new(Number)
	p.Number = n
	timesGiven := 0 // by between and exactly together
	rightAnswers := func(parse func(string) (sampler.Interval, error)) reader {
		return scalar(func(text string) (err error) {
			timesGiven++
			n.IsPercentage = strings.Contains(text, "%")
			n.Between, err = parse(strings.ReplaceAll(text, "%", ""))
			return err
		})
	}
	err := readFields(node, "a number", map[string]reader{
		"between":  rightAnswers(parseInterval),
		"exactly":  rightAnswers(parsePoint),
		"right":    prose(&n.Right),
		"too-low":  prose(&n.TooLow),
		"too-high": prose(&n.TooHigh),
	})
	if err == nil && timesGiven != 1 {
		const needed = "a number needs its right range, as in between: 5:30, or else exactly: 4"
		return onLine(node.Line, errors.New(needed))
	}
	return err
}

func parsePoint(text string) (sampler.Interval, error) {
	x, err := parseFraction(text)
	return sampler.Interval{Lo: x, Hi: x}, err
}

// parseFraction reads a number, or one over another.
func parseFraction(text string) (float64, error) {
	over, under, isFraction := strings.Cut(text, "/")
	if !isFraction {
		return usage.ParseNumber(text)
	}
	numerator, overErr := usage.ParseNumber(over)
	denominator, underErr := usage.ParseNumber(under)
	if overErr != nil || underErr != nil || denominator == 0 {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return numerator / denominator, nil
}

func parseInterval(text string) (sampler.Interval, error) {
	lo, hi, err := config.ParseRange(text)
	return sampler.Interval{Lo: lo, Hi: hi}, err
}

// choose responds to one of the choices.
func (p *Page) choose(index int) *Answer {
	chosen := p.Choices[index]
	usual := "Right: " + chosen.Say
	if !chosen.IsRight {
		usual = "You said: " + chosen.Say + ". It is: " + p.rightAnswer()
	}
	reply := cmp.Or(chosen.Reply, strings.TrimSuffix(usual, ".")+".")
	return &Answer{Text: chosen.Say, IsRight: chosen.IsRight, Reply: reply}
}

func (n *Number) unit() string {
	if n.IsPercentage {
		return "%"
	}
	return ""
}

// valueOf reads an answer in the question's own unit. For a share, 0.95 and 95% are the same.
func (n *Number) valueOf(typed string) (float64, error) {
	digits, hasPercentSign := strings.CutSuffix(typed, "%")
	value, err := parseFraction(digits)
	switch {
	case n.IsPercentage && !hasPercentSign && value < 1 && n.Between.Lo >= 1:
		value *= 100
	case !n.IsPercentage && hasPercentSign && n.Between.Hi <= 1:
		value /= 100
	}
	return value, err
}

// judge responds to a number as it was typed.
func (n *Number) judge(typed string) (*Answer, error) {
	value, err := n.valueOf(typed)
	if err != nil {
		return nil, err
	}
	answer := &Answer{Text: typed}
	verdict, reply := "is close enough", n.Right
	if n.Between.Width() == 0 {
		verdict = "is right"
	}
	switch {
	case value < n.Between.Lo:
		verdict, reply = "is too low", n.TooLow
	case value > n.Between.Hi:
		verdict, reply = "is too high", n.TooHigh
	default:
		answer.IsRight = true
	}
	answer.Reply = strings.TrimSpace(typed + " " + verdict + ". " + reply)
	return answer, nil
}

// rightAnswer words what the page accepts.
func (p *Page) rightAnswer() string {
	if n := p.Number; n != nil {
		return rangeInWords(n.Between, func(x float64) string { return words.Exact(x) + n.unit() })
	}
	var right []string
	for _, choice := range p.Choices {
		if choice.IsRight {
			right = append(right, choice.Say)
		}
	}
	return strings.Join(right, "; or ")
}

func rangeInWords(in sampler.Interval, write func(float64) string) string {
	switch whole := sampler.RealLine(); {
	case in.Lo == in.Hi:
		return write(in.Lo)
	case in.Lo == whole.Lo:
		return "at most " + write(in.Hi)
	case in.Hi == whole.Hi:
		return "at least " + write(in.Lo)
	}
	return "from " + write(in.Lo) + " to " + write(in.Hi)
}
