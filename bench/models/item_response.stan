data {
  int N, I, P;
  array[N] int<lower=1, upper=I> item;
  array[N] int<lower=1, upper=P> person;
  array[N] int<lower=0, upper=1> y;
}
parameters {
  vector[P] ability;
  vector<lower=0>[I] slope;
  vector[I] difficulty;
  real mean_difficulty;
  real<lower=0> sd_difficulty, sd_slope;
}
model {
  ability ~ std_normal();
  sd_slope ~ std_normal();
  slope ~ lognormal(0, sd_slope);
  mean_difficulty ~ normal(0, 5);
  sd_difficulty ~ cauchy(0, 2);
  difficulty ~ normal(mean_difficulty, sd_difficulty);
  y ~ bernoulli_logit(slope[item] .* (ability[person] - difficulty[item]));
}
