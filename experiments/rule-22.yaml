# yaml-language-server: $schema=./schema.json
title: The density of rule 22
hypothesis: From a random line, rule 22 comes to a density of 0.35, as Wolfram found in 1983.
rules: W22
sizes: [10000]
boundaries: [torus]
chances: [0.2, 0.5, 0.8]
generations: 1000
trials: 400
