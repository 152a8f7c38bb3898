def repair(run, summary):
    return summary
