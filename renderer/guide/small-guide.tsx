import { useEffect } from 'react';
import { createPortal } from 'react-dom';
import { create } from 'zustand';
import { session, useRemembered } from '../app/session.ts';
import { desktop } from '../bridge/calls.ts';
import { inBackground, tell } from '../ui/messages.tsx';
import { Empty } from '../ui/states.tsx';
import { openTutorial, useGuide } from './guide.ts';
import { HintCard, StepButtons } from './hint-card.tsx';
import { WatchBadge } from './watch-controls.tsx';

export const useSmallGuide = create<{ window?: Window }>(() => ({}));

/** The page draws into the small window itself, so the two always agree. */
export async function toggleSmallGuide(): Promise<void> {
  const before = useSmallGuide.getState().window;
  if (before) {
    useSmallGuide.setState({ window: undefined });
    return before.close();
  }
  if (useGuide.getState().shelf.length === 0) return tell({ text: 'Add a tutorial first.', failure: true });
  const small = window.open('about:blank', 'small-guide')!;
  const { document: page } = small;
  page.title = 'Rushes Guide';
  page.documentElement.lang = document.documentElement.lang;
  for (const link of document.querySelectorAll('link')) page.head.append(link.cloneNode());
  small.addEventListener('pagehide', () => {
    if (useSmallGuide.getState().window === small) useSmallGuide.setState({ window: undefined });
  });
  addEventListener('pagehide', () => small.close());
  useSmallGuide.setState({ window: small });
  if (!useGuide.getState().tutorial) await openTutorial(useRemembered.getState().tutorialId);
}

/** Other programs lose these keys, so they are taken only while they are of use. */
async function claimKeys(hasTutorial: boolean, isOpen: boolean): Promise<void> {
  const wanted = isOpen ? (['smallGuide', 'guideDone', 'guideBack'] as const) : (['smallGuide'] as const);
  const refused = await desktop('setGlobalKeys', { actions: hasTutorial ? [...wanted] : [] });
  const labels = refused.map((name) => session.actions[name].label).join(', ');
  if (isOpen && labels) tell({ text: `Another program holds the keys for: ${labels}.`, failure: true });
}

export function SmallGuide() {
  const small = useSmallGuide((state) => state.window);
  const tutorial = useGuide((state) => state.tutorial);
  const steps = useGuide((state) => state.steps);
  const hasTutorial = useGuide(({ shelf }) => shelf.length > 0);
  useEffect(() => inBackground(claimKeys(hasTutorial, Boolean(small))), [hasTutorial, small]);
  return (
    small &&
    createPortal(
      <main className="panel guide small-guide">
        <h1 className="unseen">{tutorial?.title}</h1>
        <WatchBadge />
        {tutorial && steps ? (
          <HintCard tutorial={tutorial} steps={steps} plays />
        ) : (
          <Empty title="Finding the steps…" />
        )}
        <div className="bar guide-foot">
          <StepButtons count={steps?.length ?? 0} />
        </div>
      </main>,
      small.document.body,
    )
  );
}
