package estimate

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Energy is the two densities of an energy plot (Betancourt 2016, arXiv 1604.00695).
// If the transitions are much the narrower, the chains are slow to cross the energies.
type Energy struct {
	Marginal    *kde.Estimate    // of each energy less the mean of its chain's
	Transitions *kde.Estimate    // of the change in energy from one draw to the next
	Window      sampler.Interval // shows the body of both
}

// EnergyOf estimates those densities from some of the chains. It returns nil if they have
// too few energies, or those do not vary.
func EnergyOf(r *draws.Record, chains []int) *Energy {
	var centred, changes []float64
	for _, i := range chains {
		energies := r.Chains[i].Energies()
		for k := 1; k < len(energies); k++ {
			changes = append(changes, energies[k]-energies[k-1])
		}
		finite := finiteOnly(energies)
		floats.AddConst(-stat.Mean(finite, nil), finite)
		centred = append(centred, finite...)
	}
	if len(centred) < diag.FewDraws {
		return nil
	}
	marginal, marginalErr := kde.Fit(centred, kde.Options{})
	transitions, transitionsErr := kde.Fit(changes, kde.Options{})
	if marginalErr != nil || transitionsErr != nil {
		return nil
	}
	if marginal.Atoms != nil || transitions.Atoms != nil {
		return nil
	}
	first := target.Window(marginal.Quantile, sampler.RealLine())
	second := target.Window(transitions.Quantile, sampler.RealLine())
	return &Energy{Marginal: marginal, Transitions: transitions, Window: first.Hull(second)}
}
