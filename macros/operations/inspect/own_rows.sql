{# Prints the rows that a test's own SQL returns. Returns their count. #}
{% macro _show_own_rows(test, options) %}
    {% set sql = hindsight._with_measured_value(test, hindsight._own_sql(test)) %}
    {% set query = hindsight._narrowed_query(test.ctes, sql, sql, test.node, options, "the test's SQL") %}
    {% set sample = hindsight._counted_sample(test.ctes, query, options.limit) %}

    {% set subject = hindsight._rule_text(test.node) if test.node.test_metadata else 'The test' %}
    {% set rows = hindsight._count_text(sample.count, 'row') if sample.count else 'no rows now' %}
    {% set measure = '' if hindsight._counts_rows(test.node) else ' dbt judges ' ~ test.node.config.fail_calc ~ '.' %}
    {% do hindsight._print_sample(subject ~ ' returns ' ~ rows ~ '.' ~ measure, sample) %}
    {{ return(sample.count) }}
{% endmacro %}


{# With a fail_calc of its own, a test can return rows that are no failures. #}
{% macro _counts_rows(node) %}
    {{ return((node.config.fail_calc or 'count(*)') == 'count(*)') }}
{% endmacro %}


{# A dbt-expectations test of a sum, a mean or the like selects only "false". This adds the number that it judged. #}
{% macro _with_measured_value(test, sql) %}
    {% if test.get('package') != 'dbt_expectations' or not test.name.startswith('expect_') %}
        {{ return(sql) }}
    {% endif %}

    {% set start = '(?:select|as col_\\d+,)\\s+(?:\\( 1=1 and )?' %}
    {% set call = '(\\w+\\((?:(?!as col_)[^<>=])*\\))' %}
    {% set comparison = '\\s*[<>=][^;]*?\\sas expression(?=\\s+from\\s)' %}
    {% set found = modules.re.search(start ~ call ~ comparison, sql) %}
    {% if not found or found.group(1).count('(') != found.group(1).count(')') %}
        {{ return(sql) }}
    {% endif %}
    {{ return(sql | replace(found.group(0), found.group(0) ~ ', ' ~ found.group(1) ~ ' as measured_value', 1)) }}
{% endmacro %}
