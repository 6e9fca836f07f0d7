package run

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
)

// placeStarts gives each chain a start. Variables that --start leaves out are spread wide.
func (p *Plan) placeStarts(chains int) error {
	fixed, err := p.readStart()
	if err != nil {
		return usage.InFlag("start", err)
	}
	t, random := p.Problem.New(), rand.New(rand.NewPCG(p.Config.Seed, math.MaxUint64))
	lanes := make([][]int, len(p.Problem.Truth))
	for v := range lanes {
		lanes[v] = random.Perm(chains)
	}
	p.Config.Center = make([]float64, len(fixed))
	for chain := range chains {
		start, err := p.findStart(t, fixed, func(v, try int) float64 {
			if try == 0 && len(lanes) > 0 {
				window := p.Problem.Truth[v].Window
				return window.Lo + window.Width()*(float64(lanes[v][chain])+0.25+random.Float64()/2)/float64(chains)
			} else if len(lanes) > 0 {
				return p.Problem.Truth[v].Quantile(random.Float64())
			}
			// As Stan does, and then further and further afield.
			x, _, _, _ := p.Problem.Support[v].Constrain((4*random.Float64() - 2) * math.Pow(10, random.Float64()*float64(try/50)/4))
			return x
		})
		if err != nil {
			return err
		}
		p.Starts = append(p.Starts, start)
		floats.AddScaled(p.Config.Center, 1/float64(chains), start)
	}
	return nil
}

// findStart tries points until one has a density and a gradient.
func (p *Plan) findStart(t sampler.Target, fixed []float64, pick func(v, try int) float64) ([]float64, error) {
	const tries = 1000
	x, gradient := slices.Clone(fixed), make([]float64, len(fixed))
	if !floats.HasNaN(fixed) {
		return x, nil
	}
	fault := fmt.Errorf("the density is zero at all of %s starts that were tried: give one with --start, or set --bounds", words.Count(tries))
	for try := range tries {
		inside := true
		for v, in := range p.Problem.Support {
			if math.IsNaN(fixed[v]) {
				x[v] = pick(v, try)
				inside = inside && in.Lo < x[v] && x[v] < in.Hi
			}
		}
		if !inside {
			continue
		}
		if try < 10 {
			drawIn(t, x, fixed)
		}
		logDensity := t.(sampler.Differentiable).LogDensityGradient(x, gradient)
		if !math.IsNaN(0 * (logDensity + floats.Sum(gradient))) {
			leaveCliff(t.(sampler.Differentiable), x, fixed)
			return x, nil
		}
		if math.IsNaN(logDensity) && try < 10 {
			if err := t.(sampler.Explainer).Explain(x); err != nil {
				fault = err
			}
		}
	}
	return nil, fault
}

// readStart returns the start of each variable, or NaN where none is given.
func (p *Plan) readStart() ([]float64, error) {
	names := p.Problem.Names[:len(p.Problem.Support)]
	fixed := slices.Repeat([]float64{math.NaN()}, len(names))
	if strings.EqualFold(p.Settings.Start, "spread") {
		return fixed, nil
	}
	parts := strings.Split(p.Settings.Start, ",")
	for i, part := range parts {
		name, number, named := strings.Cut(part, "=")
		name = strings.TrimSpace(name)
		if !named {
			name, number = "", part
		}
		if !named && len(parts) > 1 {
			if len(parts) != len(names) {
				return nil, fmt.Errorf("%s for %s: name them, as in %s=1", words.Plural(len(parts), "value"), words.Plural(len(names), "variable"), names[0])
			}
			name = names[i]
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || math.IsNaN(value-value) {
			return nil, errors.New("must be a finite number, NAME=NUMBER or spread, not " + strconv.Quote(part))
		}
		found := false
		for v, in := range p.Problem.Support {
			if name != "" && names[v] != name && !strings.HasPrefix(names[v], name+"[") {
				continue
			}
			if !in.Contains(value) {
				return nil, fmt.Errorf("%s = %g is outside the bounds %v", names[v], value, in)
			}
			fixed[v], found = value, true
		}
		if !found {
			return nil, suggest.Unknown("variable", name, names)
		}
	}
	return fixed, nil
}

// FarStart returns a value for --start that is far out in the tail of a variable whose body is given.
func (p *Plan) FarStart(v int, body sampler.Interval) string {
	in := p.Problem.Support[v]
	x, _ := strconv.ParseFloat(words.Beside(body.Hi+2*body.Width(), 100*body.Width()), 64)
	if below, _ := strconv.ParseFloat(words.Beside(body.Lo-2*body.Width(), 100*body.Width()), 64); !(x < in.Hi) && below > in.Lo {
		x = below
	} else if !(x < in.Hi) && in.Hi-body.Hi > body.Lo-in.Lo {
		x = in.Hi - in.Width()/1000
	} else if !(x < in.Hi) {
		x = in.Lo + in.Width()/1000
	}
	return p.Problem.Names[v] + "=" + words.Exact(x)
}
