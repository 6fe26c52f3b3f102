{# An operation gets no compiled SQL, so a test's Jinja is rendered here, with stand-ins for what is a node's own. #}

{#
    The test's `node`, its `inputs`, and `ctes`: the "with" clause for the ephemeral ones.
    A generic test also has its `package`, `name` and rendered `arguments`.
#}
{% macro _compile_test(node) %}
    {% do hindsight._refuse_hidden_config(node) %}
    {% set inputs = hindsight._test_inputs(node) %}
    {% do hindsight._inspection().update({'inputs': inputs}) %}

    {% set ctes = [] %}
    {% for input in inputs.values() if input.is_ephemeral %}
        {% set sql = hindsight._render_for(input.node, input.node.raw_code) %}
        {% do ctes.append(input.relation ~ ' as (\n' ~ sql ~ '\n)') %}
    {% endfor %}
    {% set test = {'node': node, 'inputs': inputs, 'ctes': 'with ' ~ ctes | join(',\n') ~ '\n' if ctes else ''} %}

    {% if node.test_metadata %}
        {% set arguments = {} %}
        {% for name, value in node.test_metadata.kwargs.items() %}
            {% set rendered = value if name == 'column_name' else hindsight._render_argument(node, value) %}
            {% do arguments.update({name: rendered}) %}
        {% endfor %}
        {% do test.update({
            'package': hindsight._generic_package(node), 'name': node.test_metadata.name, 'arguments': arguments,
        }) %}
    {% endif %}
    {{ return(test) }}
{% endmacro %}


{# In an operation, a macro gets the default from config.get. It would then show other rows than the test found. #}
{% macro _refuse_hidden_config(node) %}
    {% for unique_id, code in hindsight._macro_codes(node.depends_on.macros).items() if code %}
        {% for name in modules.re.findall('(?<![\\w.])config\\.(?:get|require|meta_get)\\(\\s*["\'](\\w+)', code) %}
            {% if (node.config.get(name) or name in hindsight._meta(node)) and 'get_where_subquery' not in unique_id %}
                {% do hindsight._fail(
                    'inspect_test cannot give the config "' ~ name ~ '" to ' ~ unique_id ~ '. To see the rows: '
                    ~ hindsight._dbt_command('show', hindsight._select_option([node.name]))
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# What the stand-ins below need to know, since they take only the arguments of what they stand in for. #}
{% macro _inspection() %}
    {{ return(hindsight._state('inspection')) }}
{% endmacro %}


{% macro _generic_package(node) %}
    {% set generic = node.test_metadata %}
    {% if generic.namespace %}
        {{ return(generic.namespace) }}
    {% endif %}
    {% for unique_id in node.depends_on.macros if unique_id.endswith('.test_' ~ generic.name) %}
        {{ return(unique_id.split('.')[1]) }}
    {% endfor %}
    {{ return('dbt') }}
{% endmacro %}


{# The test's SQL, fit to be a subquery. A generic test reads `rows` instead of its model, if given. #}
{% macro _own_sql(test, rows=none) %}
    {% set code = test.node.raw_code %}
    {% if test.node.test_metadata %}
        {% do hindsight._inspection().update({'arguments': dict(test.arguments, model=rows or test.arguments.model)}) %}
        {% set code = '{{ ' ~ test.package ~ '.test_' ~ test.name ~ '(**hindsight._inspection().arguments) }}' %}
    {% endif %}

    {% set comment = '--[^\\n]*(?:\\n|$)|/\\*(?:[^*]|\\*(?!/))*\\*/' %}
    {% set text_or_comment = "('[^']*'|" ~ '"[^"]*"|' ~ comment ~ ')' %}
    {% set last_semicolon = ';(?=(?:[\\s;]|' ~ comment ~ ')*$)' %}
    {% set sql = hindsight._render_for(test.node, code) %}
    {# The line break ends any comment on the last line. #}
    {{ return(modules.re.sub(text_or_comment ~ '|' ~ last_semicolon, '\\1', sql) ~ '\n') }}
{% endmacro %}


{# As in dbt, a lone expression keeps its type, and a call such as ref('x') needs no braces. #}
{% macro _render_argument(node, value) %}
    {% if value is mapping %}
        {% set items = hindsight._render_argument(node, value.values() | list) %}
        {{ return(dict(zip(value.keys() | list, items))) }}
    {% elif value is iterable and value is not string and value is not none %}
        {% set items = [] %}
        {% for item in value %}
            {% do items.append(hindsight._render_argument(node, item)) %}
        {% endfor %}
        {{ return(items) }}
    {% elif value is not string %}
        {{ return(value) }}
    {% endif %}

    {% set is_bare_call = modules.re.match('\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*$', value) %}
    {% set lone = [value] if is_bare_call else modules.re.findall('(?s)^\\{\\{-?((?:(?!\\{\\{).)*?)-?\\}\\}$', value) %}
    {% if not lone %}
        {{ return(hindsight._render_for(node, value) if '{' in value else value) }}
    {% endif %}

    {% do hindsight._render_for(node, "{% do hindsight._inspection().update({'value': (" ~ lone[0] ~ ')}) %}') %}
    {% set result = hindsight._inspection().value %}
    {% set is_converted = result is string and modules.re.search('\\|\\s*as_(bool|number|native)\\s*$', lone[0]) %}
    {{ return(fromyaml(result) if is_converted else result) }}
{% endmacro %}


{% macro _render_for(node, code) %}
    {% set scoped_vars = hindsight._scoped_vars(node.package_name) %}
    {% set stand_ins = {
        'ref': hindsight._stand_in_ref,
        'get_where_subquery': hindsight._stand_in_where_subquery,
        'hindsight_config': hindsight._stand_in_config(),
        'model': node,
        'this': hindsight._node_relation(node),
    } %}
    {% if scoped_vars %}
        {% do stand_ins.update({'var': hindsight._stand_in_var}) %}
    {% endif %}
    {% do hindsight._inspection().update({'node': node, 'vars': scoped_vars, 'stand_ins': stand_ins}) %}

    {# `config` is also called, so only its reads can be replaced. #}
    {% set code = modules.re.sub('(?<![\\w.])config\\.(?=(?:get|require|meta_get)\\()', 'hindsight_config.', code) %}
    {% if hindsight._is_dbt_1() %}
        {{ return(hindsight._render_with_context(node.package_name, code, stand_ins)) }}
    {% endif %}

    {# dbt 2.0 shows the stand-ins to the code itself, but not to the macros that it calls. #}
    {% set assignments = [] %}
    {% for name in stand_ins %}
        {% do assignments.append('{% set ' ~ name ~ ' = hindsight._inspection().stand_ins.' ~ name ~ ' %}') %}
    {% endfor %}
    {% set text = render(assignments | join ~ code) %}
    {% do hindsight._refuse_undeferred_refs(text) %}
    {{ return(text) }}
{% endmacro %}


{% macro _refuse_undeferred_refs(sql) %}
    {% for input in hindsight._inspection().inputs.values() if input.is_deferred %}
        {% if hindsight._node_relation(input.node) | string in sql and input.relation | string not in sql %}
            {% do hindsight._fail(
                'on dbt 2.0, inspect_test cannot defer the ref to ' ~ input.node.name ~ ', because a macro makes it.'
                ~ ' To see the rows, select the test in dbt show.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
