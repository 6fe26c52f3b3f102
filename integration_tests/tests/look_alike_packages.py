"""Small packages with the names of dbt-utils and dbt-expectations, whose tests return what theirs do."""

from harness import REPOSITORY

UTILS = """
{% test expression_is_true(model, expression) %}select 1 from {{ model }} where not ({{ expression }}){% endtest %}

{% test unique_combination_of_columns(model, combination_of_columns) %}
    {% set key = combination_of_columns | join(', ') %}
    select {{ key }} from {{ model }} group by {{ key }} having count(*) > 1
{% endtest %}

{# Not of the shape that inspect_test knows for this name. #}
{% test relationships_where(model, column_name, to) %}
    select {{ column_name }} as orphan from {{ model }} where {{ column_name }} not in (select id from {{ to }})
{% endtest %}
"""
EXPECTATIONS = """
{% macro judge(model, condition, row_condition) %}
    with judged as (select ( 1=1 and {{ condition }}) as expression from {{ model }} where {{ row_condition }})
    select * from judged where not expression
{% endmacro %}

{% test expect_column_values_to_be_between(model, column_name, max_value, row_condition='true') %}
    {{ dbt_expectations.judge(model, column_name ~ ' <= ' ~ max_value, row_condition) }}
{% endtest %}

{% test expect_column_sum_to_be_between(model, column_name, max_value) %}
    {{ dbt_expectations.judge(model, 'sum(' ~ column_name ~ ') <= ' ~ max_value, 'true') }}
{% endtest %}

{% test expect_column_values_to_not_be_in_set(model, column_name, value_set) %}
    with all_values as (select {{ column_name }} as value_field from {{ model }})
    select value_field from all_values where value_field in ({{ value_set | join(', ') }})
{% endtest %}

{% test expect_column_values_to_be_unique(model, column_name, row_condition) %}
    select {{ column_name }} from {{ model }} where {{ row_condition }} group by {{ column_name }} having count(*) > 1
{% endtest %}
"""


def install(project):
    packages = [{"local": str(REPOSITORY)}]
    for name, tests in {"dbt_utils": UTILS, "dbt_expectations": EXPECTATIONS}.items():
        folder = f"dbt_packages/{name}"
        project.write({f"{folder}/dbt_project.yml": {"name": name}, f"{folder}/macros/tests.sql": tests})
        packages.append({"local": folder})
    project.write({"packages.yml": {"packages": packages}})
