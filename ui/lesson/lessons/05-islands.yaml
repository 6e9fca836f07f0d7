title: The islands
about: the simplest MCMC there is
figures: draws
pages:
  - scene: {target: islands, worked: true}
    then: {at: 1}
    say: >
      A walker wants to visit each island in proportion to its size. Each day she
      tosses a coin to pick a neighbour, and compares the two sizes.
    predict: If the neighbour is smaller, should she go?
    choices:
      - {say: never, reply: "She would climb to the largest island, and stay for ever."}
      - {say: sometimes, right: true, reply: "Yes, and the smaller it is, the less often."}
      - {say: always, reply: "Then size would not matter, and all would get equal visits."}
    try: Press → for each new day, until she stays put. ← goes back.
    explain: >
      On her first day the ratio of the sizes was 4 / 5 = 0.8. Her spinner, which
      stops anywhere from nought to one, fell below that, so she hopped. To a
      larger island she always goes. That is the whole Metropolis algorithm.

  - scene: {target: islands, draws: 20000}
    say: >
      Each day adds a visit to the island that she is on, even if she stayed put.
      She never keeps count, and never sees more than two islands.
    predict: For each visit to island 2, how many will island 10 get?
    number:
      between: 4:6
      too-low: The visits follow the sizes, which are 10 and 2.
      too-high: The visits follow the sizes, which are 10 and 2.
    try: Press space, and watch the columns grow. ] makes it faster.
    explain: >
      About 5, as their sizes say. After 20,000 days each column has grown to the
      height of its island, and the visits are close to those that are due. A rule
      that looks only next door has got the whole ring right.

  - scene: {target: islands, hide-truth: true, draws: 20000}
    then: {hide-truth: false}
    say: >
      Now you see only what she sees: the island that she is on, and the one that
      she is thinking of. This is how it is with a real posterior.
    predict: Can the visits alone tell you the sizes?
    choices:
      - {say: "yes, after a few days", reply: "Early on they show only where she happened to begin."}
      - {say: "yes, in the long run", right: true, reply: "Yes: early counts mislead, but they settle."}
      - {say: "no", reply: "They can: the columns are a picture of the hidden islands."}
    try: Press space. When you have guessed the sizes, press H to reveal them.
    explain: >
      Here are the islands again, behind the columns that she built without seeing
      them. Call the islands values of a parameter, and their sizes the posterior:
      her diary of visits is then a set of draws from it.
