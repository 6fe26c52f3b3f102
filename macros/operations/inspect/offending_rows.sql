{# Prints the rows of the table that break a test with a recipe, with their count and share. Returns the count. #}
{% macro _show_offending_rows(test, recipe, options) %}
    {% set columns = hindsight._table_columns_to_read(test, options) %}
    {% set rows = test.arguments.model | string %}
    {% if 'carry' in recipe %}
        {% set offenders = hindsight._carried_rows_sql(recipe, columns) %}
    {% else %}
        {% set offenders = hindsight._joined_rows_sql(recipe, columns, test.arguments.column_name) %}
    {% endif %}

    {# The total needs a scan of its own, which lacks any filter in the test's arguments. #}
    {% set total = none if hindsight._traits().bills_by_column else '(select count(*) from ' ~ rows ~ ')' %}
    {% set offenders = offenders | replace(hindsight._table_placeholder(), rows) %}
    {% set sample = hindsight._counted_sample(test.ctes, offenders, options.limit, total) %}

    {% if not sample.count %}
        {% do hindsight._print_sample('No row fails the test now.', sample) %}
        {{ return(0) }}
    {% endif %}

    {% set how_many = hindsight._count_text(sample.count, 'row') %}
    {% if total %}
        {% set percent = (sample.count * 100 / sample.facts.total | int) | round(1) or 'under 0.1' %}
        {% set all_rows = hindsight._count_text(sample.facts.total, 'row') %}
        {% set how_many = hindsight._number_text(sample.count) ~ ' of ' ~ all_rows ~ ' (' ~ percent ~ '%)' %}
    {% endif %}
    {% set verb = ' fails ' if sample.count == 1 else ' fail ' %}
    {% do hindsight._print_sample(how_many ~ verb ~ hindsight._rule_text(test.node) ~ '.', sample) %}
    {{ return(sample.count) }}
{% endmacro %}


{# The columns travel under numbered names, which cannot clash with those of the test. #}
{% macro _carried_rows_sql(recipe, columns) %}
    {% set numbered = [] %}
    {% set renamed = [] %}
    {% set restored = [] %}
    {% for column in columns %}
        {% do numbered.append('hindsight_' ~ loop.index) %}
        {% do renamed.append(hindsight._quote(column) ~ ' as ' ~ numbered[-1]) %}
        {% do restored.append(numbered[-1] ~ ' as ' ~ hindsight._quote(column)) %}
    {% endfor %}

    {% set edited = namespace(sql=hindsight._add_to_select(recipe.sql, hindsight._table_placeholder(), renamed)) %}
    {% for name in recipe.carry %}
        {% set edited.sql = hindsight._add_to_select(edited.sql, name, numbered) %}
    {% endfor %}
    {% if 'last_select' in recipe %}
        {% set edited.sql = edited.sql | replace('select * from validation_errors', recipe.last_select) %}
    {% endif %}
    {{ return('select ' ~ restored | join(', ') ~ ' from (\n' ~ edited.sql ~ ') as offenders') }}
{% endmacro %}


{% macro _joined_rows_sql(recipe, columns, tested_column) %}
    select {{ hindsight._quoted_list(columns) }}
    from {{ hindsight._table_placeholder() }}
    inner join (
        select distinct {{ recipe['values'] }} as hindsight_value from ({{ recipe.sql }}) as failures
    ) as bad_values on ({{ tested_column }}) = bad_values.hindsight_value
{% endmacro %}


{# "accepted_range(column_name: amount, min_value: 0)". As written, since a rendered argument can hold a secret. #}
{% macro _rule_text(node) %}
    {% set arguments = [] %}
    {% for name, value in node.test_metadata.kwargs | dictsort if name != 'model' %}
        {% do arguments.append(name ~ ': ' ~ hindsight._one_line(value, 120)) %}
    {% endfor %}
    {{ return(node.test_metadata.name ~ '(' ~ arguments | join(', ') ~ ')') }}
{% endmacro %}
