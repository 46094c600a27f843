SIMULATION_TABLES = {
    name: RESULTS / "simulations" / f"{name}.csv"
    for name in "boundary_shifts controls identification weights gaussians training_sample".split()
}


rule simulate:
    """Run Toscano and McMurray's two simulations, and their controls."""
    output:
        **SIMULATION_TABLES,
    threads: 2
    resources:
        **needs(mem_mb=1000, runtime=10 + STUDY.simulations.models // 100),
    params:
        seed=STUDY.seed,
        models=STUDY.simulations.models,
    script:
        "../../scripts/simulate.py"


rule draw_simulations:
    """Draw the paper's figures, and the controls."""
    input:
        **SIMULATION_TABLES,
    output:
        simulation_categories=figure("simulation_categories", "Simulations"),
        simulation_identification=figure("simulation_identification", "Simulations"),
        simulation_controls=figure("simulation_controls", "Simulations"),
    resources:
        **needs(mem_mb=500, runtime=5),
    script:
        "../../scripts/draw_simulations.py"


rule simulations:
    """The cue-weighting paper's simulations, which need no corpus."""
    input:
        rules.simulate.output,
        rules.draw_simulations.output,
