"""Generates history in the warehouse: runs that end now, where about 1 result in 50 is a failure."""

from typing import NamedTuple

from harness.project import Project


class Dialect(NamedTuple):
    """Each {} stands for an argument."""

    now: str = "(now() at time zone 'UTC')"
    millisecond: str = "interval '1 millisecond'"
    series: str = "generate_series({}, {})"
    md5: str = "md5({})"
    joined: str = "string_agg({}, ',')"
    empty: str = "truncate {}"
    tidy: str = "checkpoint"
    copy: str = "create temporary table answer as {}"


DIALECTS = {
    "duckdb": Dialect(),
    "postgres": Dialect(tidy="vacuum analyze"),
    "trino": Dialect(
        now="cast(now() at time zone 'UTC' as timestamp(6))",
        millisecond="interval '0.001' second",
        series="unnest(sequence({}, {}))",
        md5="lower(to_hex(md5(to_utf8({}))))",
        joined="array_join(array_agg({}), ',')",
        empty="delete from {}",
        tidy="analyze <marts>.hindsight_results",
        copy="create or replace table <marts>.answer as {}",
    ),
}


def generate(
    project: Project, runs: int, tests: int, models: int, minutes_apart: int, *, parts: int = 1, always_broken: int = -1
) -> None:
    """Each run is `parts` invocations, of which the first node's is the latest. Only that one stores a graph."""
    part_size = (tests + models) // parts
    dialect = DIALECTS[project.warehouse.name]
    series, md5 = dialect.series.format, dialect.md5.format
    node_key = f"substr({md5('unique_id')}, 1, 10)"
    project.query(dialect.empty.format("<marts>.hindsight_results"))
    project.query(
        f"""
        insert into <marts>.hindsight_results (
            invocation_id, project_name, environment, command, dbt_version, run_id, is_partial_data,
            started_at, recorded_at, executed_at, unique_id, resource_type, name, status, execution_seconds, message,
            owner, tags, file_path, model_name, checksum, materialization, is_full_refresh, generic_name, failures,
            severity, warn_if, error_if, column_name, tested_unique_id, tested_owner, model_refs, category, next_step,
            blocked_count, rerun_selector, rows_affected,
            result_count, project_nodes
        )
        with
        nodes as (
            select
                number, is_test, model_name, name, 'team_' || cast(number % {models} % 9 as varchar) as owner,
                case
                    when is_test then 'test.shop.' || name || '.' || substr({md5("name")}, 1, 10)
                    else 'model.shop.' || name
                end as unique_id
            from {series(0, tests + models - 1)} as numbers (number),
                lateral (
                    select
                        number < {tests} as is_test,
                        'fct_orders_' || cast(number % {models} as varchar) as model_name
                ) as kinds,
                lateral (
                    select case
                        when is_test then 'not_null_' || model_name || '_column_' || cast(number as varchar)
                        else model_name
                    end as name
                ) as names
        ),
        runs as (
            select
                run, {md5("'run ' || cast(run as varchar)")} as id,
                {dialect.now} - ({runs} - run) * {minutes_apart} * interval '1' minute as started
            from {series(1, runs)} as numbers (run)
        ),
        results as (
            select *, {md5("id || unique_id")} < '05' or number = {always_broken} as is_bad
            from runs cross join nodes
        )
        select
            id || cast(99999 - (number - number % {part_size}) as varchar), 'shop', 'dev', 'build', '1.12.8', id, false,
            started, started, started + number * {dialect.millisecond} - interval '1' minute, unique_id,
            case when is_test then 'test' else 'model' end, name,
            case
                when is_test and is_bad then 'fail' when is_test then 'pass' when is_bad then 'error' else 'success'
            end,
            0.05 + (number * run) % 100 / 50e0, case when is_bad then 'Got 3 results, configured to fail if != 0' end,
            owner, 'daily', 'models/marts/' || model_name || '.yml', model_name,
            {md5("model_name")} || {md5("model_name")},
            case when not is_test then 'table' end, false, case when is_test then 'not_null' end,
            case when is_bad then 3 else 0 end,
            'error', '!= 0', '!= 0', 'column_' || cast(number as varchar),
            case when is_test then 'model.shop.' || model_name end, owner, model_name,
            case when is_bad then 'test_failure' end, case when is_bad then 'See the rows of ' || name end,
            case when is_bad then 0 end, case when is_bad then name end,
            case when not is_test and not is_bad then number * 20 + run end,
            case when number % {part_size} = 0 then {part_size} end,
            case when number = 0 then (select {dialect.joined.format(node_key)} from nodes) end
        from results
        order by run, number
        """
    )
    project.query(dialect.tidy)
