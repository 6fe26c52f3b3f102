{#
    How to get whole rows out of a well-known generic test. The test's own macro writes the SQL, so its rule is not
    restated here. A recipe only says how to get the table's other columns through that SQL:

    carry   Add them to the select that reads the table, and to the selects that read the CTEs named here.
            All other selects pass on *.
    values  The test returns the bad values, in this column. Join them back to the table.
    key     The test looks for duplicates of this argument. Keep its filter, and compare the rows.
            Adapters write dbt's unique in several ways, so its filter alone is stated: skips_nulls.
#}
{% macro _known_tests() %}
    {{ return({
        'dbt': {
            'not_null': {'carry': []},
            'relationships': {'carry': ['child']},
            'accepted_values': {'values': 'value_field'},
            'unique': {'key': 'column_name', 'skips_nulls': true},
        },
        'dbt_utils': {
            'expression_is_true': {'carry': []},
            'accepted_range': {'carry': []},
            'not_empty_string': {'carry': []},
            'relationships_where': {'carry': ['left_table']},
            'not_accepted_values': {'values': 'value_field'},
            'unique_combination_of_columns': {'key': 'combination_of_columns'},
        },
        'dbt_expectations': {
            'expect_column_values_to_be_in_set': {'carry': ['all_values']},
            'expect_column_values_to_not_be_in_set': {'carry': ['all_values']},
            'expect_column_values_to_be_increasing': {'carry': ['all_values']},
            'expect_column_values_to_be_decreasing': {'carry': ['all_values']},
            'expect_select_column_values_to_be_unique_within_record': {
                'carry': [],
                'last_select': 'select * from column_values'
                    ~ ' where row_index in (select row_index from validation_errors)',
            },
            'expect_column_values_to_be_unique': {'key': 'column_name'},
            'expect_compound_columns_to_be_unique': {'key': 'column_list'},
        },
    }) }}
{% endmacro %}


{# Stands for the tested table in a recipe's SQL, where the table's own name could also be part of an argument. #}
{% macro _table_placeholder() %}
    {{ return('hindsight_tested_rows') }}
{% endmacro %}


{# The test's recipe, with its `sql`. None if it has none, or if its SQL may not be what the recipe is for. #}
{% macro _whole_rows_recipe(test) %}
    {% if not hindsight._is_stock_test(test) %}
        {{ return(none) }}
    {% endif %}

    {# dbt-expectations writes these through one macro, which selects one true or false for each row. #}
    {% set judges_each_row = test.package == 'dbt_expectations' and modules.re.match(
        'expect_column_(value_lengths_|pair_values_|values_to_(not_)?(match_|be_(null|between)$))', test.name
    ) %}
    {% set recipe = {'carry': []} if judges_each_row else hindsight._known_tests()[test.package].get(test.name) %}
    {% if not recipe %}
        {{ return(none) }}
    {% endif %}

    {% set sql = hindsight._own_sql(test, hindsight._table_placeholder()) %}
    {% for name in [hindsight._table_placeholder()] + recipe.get('carry', []) %}
        {% if modules.re.findall(hindsight._from_pattern(name), sql) | length != 1 %}
            {{ return(none) }}
        {% endif %}
    {% endfor %}
    {% if recipe.get('values', '') not in sql or ('key' in recipe and 'group by' not in sql) %}
        {{ return(none) }}
    {% endif %}
    {{ return(dict(recipe, sql=sql)) }}
{% endmacro %}


{# Whether it is a generic test of one of the known packages, as that package wrote it. #}
{% macro _is_stock_test(test) %}
    {% if test.get('package') not in hindsight._known_tests() %}
        {{ return(false) }}
    {% endif %}
    {% set shared_macro = hindsight._project_override('expression_is_true') if test.package == 'dbt_expectations' %}
    {{ return(not (shared_macro or hindsight._project_override('test_' ~ test.name))) }}
{% endmacro %}


{% macro _from_pattern(name) %}
    {{ return('(?i)\\bfrom\\s+' ~ name ~ '\\b') }}
{% endmacro %}


{# `sql` with more `columns` in the select that reads `name`. #}
{% macro _add_to_select(sql, name, columns) %}
    {% set halves = modules.re.split(hindsight._from_pattern(name), sql) %}
    {{ return(halves[0] ~ ', ' ~ columns | join(', ') ~ '\nfrom ' ~ name ~ halves[1]) }}
{% endmacro %}


{# The columns or expressions that a test for duplicates checks, or an empty list for any other test. #}
{% macro _unique_key(package, name, arguments) %}
    {% set argument = hindsight._known_tests().get(package, {}).get(name, {}).get('key') %}
    {% set key = arguments.get(argument or '') or [] %}
    {% set columns = [] %}
    {% for column in ([key] if key is string else key) %}
        {% do columns.append(adapter.quote(column) if arguments.get('quote_columns') else column) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The tests for duplicates on these models or sources: `unique_id`, `name`, `tested_id` and `key`. #}
{% macro _uniqueness_tests(tested_ids) %}
    {% set tests = [] %}
    {% for node in hindsight._whole_collection('nodes').values() if node.test_metadata %}
        {% set generic = node.test_metadata %}
        {% set tested_id = hindsight._tested_id(node) if 'unique' in generic.name else none %}
        {% if tested_id and tested_id in tested_ids %}
            {% set key = hindsight._unique_key(generic.namespace or 'dbt', generic.name, generic.kwargs) %}
            {% do tests.append({'unique_id': node.unique_id, 'name': node.name, 'tested_id': tested_id, 'key': key}) %}
        {% endif %}
    {% endfor %}
    {{ return(tests | selectattr('key') | sort(attribute='unique_id') | list) }}
{% endmacro %}
