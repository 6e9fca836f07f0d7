title: Missed modes
about: a settled chain may have missed a mode
pages:
  - scene: {target: bimodal, start: 4, draws: 3000}
    say: >
      This density has two modes, with a deep valley between them. One chain
      starts in the right-hand mode.
    predict: >
      If you could not see the filled shape, would anything warn you?
    try: >
      Press space. Look at the trace, ESS and R-hat.
    explain: >
      Nothing would. The trace is steady, R-hat is under 1.01, and the ESS is in
      the hundreds. Yet the chain never crosses, and half of the density is
      missing. A chain cannot tell you of a place where it has never been.

  - scene: {target: bimodal, chains: 4, draws: 3000}
    say: >
      Now four chains start far apart. R-hat compares the spread of all the
      draws with the spread within each chain. When they agree it is 1.
    predict: >
      What will R-hat be?
    try: >
      Press space.
    explain: >
      The chains settle in different modes, and R-hat stays above 1.5. Anything
      over 1.01 means that the chains do not yet tell the same story. The curve
      fits only by luck, two chains having fallen in each mode. Always run
      several, from starts far apart.

  - scene: {target: bimodal, chains: 4, start: 4, draws: 3000}
    say: >
      Four chains again, but all from the same start.
    predict: >
      Does R-hat catch the problem now?
    try: >
      Press space.
    explain: >
      No: R-hat is under 1.01. The chains agree, and all are wrong in the same
      way. A diagnostic can show that a run failed, but never prove that it worked.

  - scene: {target: bimodal, chains: 4, start: 4, sampler: tempering, draws: 3000}
    say: >
      The same starts, with parallel tempering. Each chain has hidden copies on
      flattened versions of the density, and swaps places with them.
    predict: >
      What share of the draws will fall in each mode?
    try: >
      Press space. x shows a swap being decided.
    explain: >
      About half in each, as it should be. The hot copies walk across the valley
      with ease, and pass what they find down to the chain. The price is 6
      evaluations of the density for each draw.
