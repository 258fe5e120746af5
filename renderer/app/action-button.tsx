import type { ComponentProps } from 'react';
import type { ActionName } from '../../main/desktop/actions.ts';
import { IconButton } from '../ui/button.tsx';
import { perform } from './perform.ts';
import { session } from './session.ts';

type ActionButtonProps = Omit<ComponentProps<typeof IconButton>, 'label'> & {
  action: ActionName;
  label?: string;
};

/** An icon that does what a menu item does, with its name and key as the hint. */
export function ActionButton({ action, label = session.actions[action].label, ...rest }: ActionButtonProps) {
  return <IconButton label={label} shortcut={action} onClick={() => perform(action)} {...rest} />;
}
