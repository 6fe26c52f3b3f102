{% macro _duckdb_error_classes() %}
    {{ return([
        'Binder', 'Catalog', 'Parser', 'Syntax', 'Conversion', 'Constraint', 'Invalid Input', 'Invalid type',
        'Mismatch Type', 'Out of Range', 'Out of Memory', 'Divide by Zero', 'Not implemented', 'IO', 'HTTP',
        'Permission', 'TransactionContext', 'INTERNAL',
    ]) }}
{% endmacro %}


{# How to tell errors apart, as regular expressions. Each must take linear time. #}
{% macro _error_patterns() %}
    {{ return({
        'database': 'Database Error|\\b(?:' ~ hindsight._duckdb_error_classes() | join('|') ~ ') Error:',
        'python': 'Python model failed|Python Interpreter Error|Traceback \\(most recent call last\\)',
        'type_guard': 'hindsight: [^\\n]{1,300} would change \\d',
        'own': '(?m)(?:^ *|: )hindsight: ',
        'heading': '\\w{1,30} Error(?: in \\w{1,20} \\S{1,1000}(?: \\([^\\n]{1,1000}\\))?)?\\n',
    }) }}
{% endmacro %}


{% macro _raises_errors(sql) %}
    {% set code = modules.re.sub("(?s)'[^']*'|--[^\\n]*|/\\*.*?\\*/", ' ', sql) if 'error' in sql | lower else '' %}
    {{ return(true if modules.re.search('(?i)\\berror\\s{0,9}\\(', code) else false) }}
{% endmacro %}


{# What a client puts around an error, such as a query's id, would hide its reason, and make it unlike the others. #}
{% macro _without_envelope(error, envelope) %}
    {% set opened = namespace(error=error) %}
    {% for pattern, replacement in envelope %}
        {% set opened.error = modules.re.sub(pattern, replacement, opened.error) %}
    {% endfor %}
    {{ return(opened.error) }}
{% endmacro %}


{# How the warehouses word the common refusals, in lower case. The first match wins. #}
{% macro _known_error_kinds() %}
    {{ return(hindsight._traits().error_kinds + [
        ('permission', 'permission denied|insufficient privileges|access denied|must be owner|permission error'
            ~ '|read-only'),
        ('column', 'column \\S{1,300} (of relation \\S{1,300} )?does not exist|referenced column'
            ~ '|not have a column named|invalid identifier|unrecognized name|name \\S{1,300} not found inside'),
        ('relation', 'relation \\S{1,300} does not exist|table with name .{1,300} does not exist'
            ~ '|does not exist or not authorized|not found: (table|dataset)'),
        ('cast', 'conversion error|invalid input syntax|cannot (be )?cast|invalid cast|could not cast'
            ~ '|is not recognized|bad \\w{1,30} value|out of range'),
        ('syntax', 'syntax error|parser error'),
    ]) }}
{% endmacro %}


{#
    `preamble`: a line that only says where an error was. `wrapper`: what dbt 2.0 puts before the reason.
    `position`: a line that Snowflake follows with the reason. `answer`: a line that suggests the fix.
#}
{% macro _error_line_patterns() %}
    {{ return({
        'preamble': '(?:\\w+ Error(?: in \\w+ \\S+(?: \\(.*\\))?)?|Python model failed:|.*SQL compilation error:'
            ~ '|An error occurred during execution of unit test .*|\\S+ failed, error:)$',
        'wrapper': '(?m)^ {0,2}(?:Error executing materialization macro [^\\n]{1,600}?Jinja expression'
            ~ '|Failed to render SQL) (?:invalid operation: )?'
            ~ '(?:Compilation Error for [^\\n]{1,600}?(?:\\)|\\.sql): )?',
        'position': 'at position \\d{1,9}$',
        'answer': '(?m)^ {0,9}((?:Candidate (?:bindings|Entries):|HINT:|Did you mean).*)',
    }) }}
{% endmacro %}
