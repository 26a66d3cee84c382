# yaml-language-server: $schema=./schema.json
title: The synchrony below which rule 50 dies out
hypothesis: On a ring, rule 50 stays alive only above a synchrony of about 0.628.
rules: W50
sizes: [20000]
boundaries: [torus]
chances: [0.5]
synchrony: 0.62:0.636:0.002
generations: [1000, 2000, 5000, 10000, 20000, 50000, 100000]
trials: 20
