import { type ComponentProps, type ReactNode, useId } from 'react';

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: (readonly [value: Value, label: string])[];
  hint?: ReactNode;
  onChange: (value: Value) => void;
}

/** One line of a `.form`: a label and a drop-down list. */
export function Choice<Value extends string>({ label, value, options, hint, onChange }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        className="field"
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      {hint && <p className="hint">{hint}</p>}
    </>
  );
}

/** One line of a `.form` that holds several controls, or none. */
export function Line({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <>
      <span className="label" aria-hidden>
        {label}
      </span>
      <div className="row" role="group" aria-label={label}>
        {children}
      </div>
      {hint && <p className="hint">{hint}</p>}
    </>
  );
}

/** One line of a `.form`: a label and a text field. */
export function Field({ label, hint, ...rest }: { label: string; hint?: string } & ComponentProps<'input'>) {
  const id = useId();
  return (
    <>
      <label htmlFor={id}>{label}</label>
      <input id={id} className="field" spellCheck={false} {...rest} />
      {hint && <p className="hint">{hint}</p>}
    </>
  );
}
