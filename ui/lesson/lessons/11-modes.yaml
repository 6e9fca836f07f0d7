title: Missed modes
about: a settled chain may have missed a mode
figures: draws, mean, ESS, R-hat
pages:
  - scene: {target: bimodal, start: 4, hide-truth: true, draws: 3000, speed: 500, trace: whole}
    then: {hide-truth: false}
    say: >
      The density is hidden. R-hat compares the halves of a run, and is near 1
      when they agree. Suppose that it is under 1.01, and the ESS in the hundreds.
    predict: Does that show that the estimate is right?
    choices:
      - {say: "yes", reply: "This run passes both checks, and is badly wrong."}
      - {say: "no", right: true, reply: "Right: this run passes both checks, and is badly wrong."}
    try: Press space, and look at the trace, ESS and R-hat. Then press H.
    explain: >
      There are two modes (peaks), with a valley between. The chain never crosses, so
      half of the density is missing, and nothing in its draws could warn you. A
      chain cannot tell you of a place where it has never been.

  - scene: {target: bimodal, chains: 4, draws: 3000, speed: 500, trace: whole}
    say: >
      Now four chains start far apart. R-hat compares the spread of all the
      draws with the spread within each chain.
    predict: What will R-hat be?
    choices:
      - {say: under 1.01, reply: "Chains in different modes do not agree at all."}
      - {say: well over 1.01, right: true, reply: "Yes: it catches the problem."}
    try: Press space.
    explain: >
      The chains settle in different modes (see their digits), and R-hat is 1.7. The estimate fits
      only by luck, two chains having fallen in each. Always run several, from
      starts far apart.

  - scene: {target: bimodal, chains: 4, start: 4, draws: 3000, speed: 500, trace: whole}
    say: >
      Four chains again, but all from the same start.
    predict: Will R-hat be well over 1.01?
    choices:
      - {say: "yes", reply: "It only compares the chains, and they agree."}
      - {say: "no", right: true, reply: "Right: it only compares the chains, and they agree."}
    try: Press space.
    explain: >
      R-hat is under 1.01, and all four are wrong in the same way. A diagnostic
      can show that a run failed, but never prove that it worked.

  - scene: {target: mixture, start: "x=-3,y=-2", sampler: tempering, step-size: 1, warmup: 0, view: stage, at: 2, draws: 3000}
    say: >
      Three modes. With parallel tempering, the chain (●) has hot copies (○) that
      roam flattened versions of the density, and may swap places with them.
    predict: How many of the modes will the chain visit?
    choices:
      - {say: one, reply: "Its own steps would keep it there, but a swap carries it across."}
      - {say: all three, right: true, reply: "Yes: a swap carries it across."}
    try: Press → a few times, or space, and watch for a swap.
    explain: >
      There are draws in all three. The hot copies cross the valleys with ease,
      and pass what they find down to the chain. The price is an evaluation of
      the density for every copy, at every draw.
