{% macro compare(
    select=undefined, from_schema=none, schema_map=none, from_history=none, from_database=none, from_environment=none,
    where=none, format=none, show_values=false, fail_on_change=false
) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('compare', kwargs) %}
    {% set selectors = hindsight._read_limiting('select', select, 'list') %}
    {% set options = hindsight._compare_options(where, format, show_values, fail_on_change) %}

    {% set history = hindsight._open_history(none, may_be_new=true) %}
    {% set builds = hindsight._own_builds(history) %}
    {% set production = hindsight._find_production(
        from_schema, schema_map, from_history, from_database, from_environment
    ) %}
    {% set nodes = hindsight._selected_nodes(selectors, hindsight._comparable_nodes(), 'model or snapshot')
        if selectors else hindsight._latest_job_models(builds) %}

    {% set tests = hindsight._uniqueness_tests(nodes | map(attribute='unique_id') | list) %}
    {% set comparisons = [] %}
    {% for node in nodes %}
        {% do comparisons.append(hindsight._compare_model(node, builds, production, tests, options)) %}
    {% endfor %}

    {% set explained = hindsight._explain_comparisons(comparisons, builds, production, options.show) %}
    {% do hindsight._print_comparisons(explained, history, options) %}
    {% if options.fail_on_change %}
        {% do hindsight._require_no_change(explained, [] if selectors else hindsight._other_edits(nodes, production)) %}
    {% endif %}
{% endmacro %}


{# `show` is the macro that writes each of users' texts. #}
{% macro _compare_options(where, format, show_values, fail_on_change) %}
    {% set format_rule = {'kind': 'choice', 'default': 'text', 'choices': ['text', 'markdown', 'json']} %}
    {% set chosen = hindsight._read_value('format', format, format_rule) %}
    {% if chosen != 'text' %}
        {% do hindsight._require_plain_output('compare') %}
    {% endif %}
    {{ return({
        'where': hindsight._read_text('where', where),
        'format': chosen,
        'show': hindsight._code_span if chosen == 'markdown' else hindsight._one_line,
        'show_values': hindsight._read_flag('show_values', show_values),
        'fail_on_change': hindsight._read_flag('fail_on_change', fail_on_change),
    }) }}
{% endmacro %}


{#
    A new model changes no data that production has. But one that was not compared proves nothing, nor does one that
    lacks production's newest rows, nor an edit that is in `overlooked`.
#}
{% macro _require_no_change(comparisons, overlooked) %}
    {% set names = [] %}
    {% for comparison in comparisons %}
        {% if comparison.verdict in ['changed', 'not_compared'] or (comparison.period or {}).ends_earlier_here %}
            {% do names.append(comparison.name) %}
        {% endif %}
    {% endfor %}

    {% if names %}
        {% set listed = hindsight._list_text(names, 10) %}
        {% do hindsight._fail('fail_on_change is set, and these differ or were not compared: ' ~ listed ~ '.') %}
    {% elif not comparisons | selectattr('verdict', 'equalto', 'same') | list %}
        {% do hindsight._fail('fail_on_change is set, and no model was compared.') %}
    {% elif overlooked %}
        {% do hindsight._fail(
            'fail_on_change is set, and the latest job run did not build these edited models: '
            ~ hindsight._list_text(overlooked, 10) ~ '. Build them in one command with the others, or give select.'
        ) %}
    {% endif %}
{% endmacro %}
