import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import type { ActionName } from '../../main/desktop/actions.ts';
import { Shortcut } from './keys.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet';
  icon?: LucideIcon;
}

/** A click leaves the focus where it was, so that the space bar goes on playing and pausing. */
export function Button({ look, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={clsx('button', look, className)}
      onMouseDown={(event) => rest.draggable || event.preventDefault()}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function Hint({
  text,
  shortcut,
  children,
}: {
  text: string;
  shortcut?: ActionName;
  children: ReactNode;
}) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip row" sideOffset={6} collisionPadding={8}>
          {text}
          {shortcut && <Shortcut action={shortcut} />}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: ActionName;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps) {
  return (
    <Hint text={label} shortcut={shortcut}>
      <Button look="quiet" className={clsx('icon', className)} aria-label={label} {...rest} />
    </Hint>
  );
}
