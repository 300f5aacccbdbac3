"""The three multiple-choice pipelines that Caschetto (2022) assessed, as baselines. They check nothing."""
